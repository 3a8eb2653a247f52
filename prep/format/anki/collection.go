package anki

import (
	"context"
	"database/sql"
	"encoding/binary"
	"encoding/json"
	"errors"
	"net/url"
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"
	"modernc.org/sqlite"

	"github.com/coach/coach/prep/format"
)

// Anki's newer tables cannot be read without its collation. It is registered
// here because the driver allows that only before any database is opened.
func init() {
	sqlite.MustRegisterCollationUtf8("unicase", func(a, b string) int {
		return strings.Compare(strings.ToLower(a), strings.ToLower(b))
	})
}

// A collection is Anki's own database, in schema 11 or 18. This is the only SQL outside store.
type collection struct {
	b     *format.Builder
	db    *sql.DB
	began time.Time
	decks map[int64]deck
	types map[int64]noteType
	cards map[int64][]*card // by note
	byID  map[int64]*card

	firstScheduler bool // Anki's v1
}

func readCollection(b *format.Builder, path string) error {
	path, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	dsn := url.URL{
		Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"),
		RawQuery: "mode=ro&immutable=1&_pragma=trusted_schema(0)",
	}
	db, err := sql.Open("sqlite", dsn.String())
	if err != nil {
		return err
	}
	defer db.Close()

	c := &collection{
		b:     b,
		db:    db,
		decks: map[int64]deck{},
		types: map[int64]noteType{},
		cards: map[int64][]*card{},
		byID:  map[int64]*card{},
	}
	b.Chose("each note as an item")
	for _, step := range []func() error{c.checkSchema, c.readNames, c.readCards, c.readNotes} {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

// readNotes adds the notes. Their text is converted while another core reads the
// log of reviews, without which BenchmarkAnkiPackage misses its target.
func (c *collection) readNotes() error {
	const mostWaiting = 8 << 20 // bytes of notes, which the builder cannot count until they are added
	ctx, cancel := context.WithCancel(c.b.Context())
	var log errgroup.Group
	log.Go(func() error { return c.readLog(ctx) })
	defer func() {
		cancel()
		_ = log.Wait() // its error was returned, or comes of ours
	}()

	var (
		id, typeID         int64
		guid, tags, fields string
		done, size         int
		waiting            []waitingNote
	)
	addWaiting := func() error {
		if err := log.Wait(); err != nil {
			return err
		}
		for _, n := range waiting {
			addProgress(&n.Item, n.cards, c.began)
			c.b.Add(n.Entry)
		}
		waiting = waiting[:0]
		return c.b.Err()
	}
	err := c.scan(ctx, `SELECT id, mid, guid, tags, flds FROM notes ORDER BY id`, []any{&id, &typeID, &guid, &tags, &fields}, func() error {
		c.b.Progress(done, len(c.cards))
		done++
		cards := c.cards[id]
		n := note{guid: guid, tags: tags, fields: strings.Split(fields, "\x1f"), noteType: c.types[typeID]}
		if len(cards) > 0 {
			n.deck = c.decks[cards[0].deck]
		}
		if e, ok := readNote(c.b, n, format.Item{Paused: allSuspended(cards)}); ok {
			waiting = append(waiting, waitingNote{e, cards})
			size += len(e.GUID) + len(e.Name) + len(e.Question) + len(e.Description) + len(fields) + len(tags)
		}
		if size < mostWaiting {
			return nil
		}
		return addWaiting()
	})
	if err != nil {
		return err
	}
	return addWaiting()
}

// A waitingNote is read, and lacks only its cards' progress.
type waitingNote struct {
	format.Entry
	cards []*card
}

// each is [collection.scan] for a visit that cannot fail.
func (c *collection) each(query string, into []any, visit func()) error {
	return c.scan(c.b.Context(), query, into, func() error {
		visit()
		return nil
	})
}

// scan reads every row of a query into the same destinations.
func (c *collection) scan(ctx context.Context, query string, into []any, visit func() error) error {
	rows, err := c.db.QueryContext(ctx, query)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := rows.Scan(into...); err != nil {
			return err
		}
		if err := visit(); err != nil {
			return err
		}
	}
	return rows.Err()
}

// checkSchema refuses views, virtual tables, computed columns and long defaults.
// Anki has none, and each could yield rows or text without end.
func (c *collection) checkSchema() error {
	var computed int
	err := c.db.QueryRowContext(c.b.Context(), `SELECT count(*) FROM pragma_table_list t WHERE t.type <> 'table'
		OR t.name COLLATE NOCASE IN ('col', 'config', 'notes', 'cards', 'revlog', 'decks', 'fields', 'templates')
			AND EXISTS (SELECT 1 FROM pragma_table_xinfo(t.name) WHERE hidden OR length(dflt_value) > 100)`).Scan(&computed)
	if err == nil && computed > 0 {
		return errors.New("the collection has views or computed columns in place of plain tables")
	}
	return err
}

// readNames reads the decks and note types, which schema 11 keeps as JSON.
func (c *collection) readNames() error {
	var (
		created, version   int64
		deckJSON, typeJSON []byte
	)
	err := c.db.QueryRowContext(c.b.Context(), `SELECT CAST(crt AS INTEGER), ver, decks, models FROM col`).Scan(&created, &version, &deckJSON, &typeJSON)
	if err != nil {
		return err
	}
	c.began = time.Unix(min(max(created, 0), 1<<32), 0).UTC()
	if err := c.readSettings(version); err != nil {
		return err
	}
	if version >= 15 {
		return c.readNameTables()
	}

	var decks map[int64]struct{ Name string }
	var types map[int64]struct {
		Flds  []struct{ Name string }
		Tmpls []struct{ Qfmt string }
	}
	if err := errors.Join(json.Unmarshal(deckJSON, &decks), json.Unmarshal(typeJSON, &types)); err != nil {
		return err
	}
	for id, d := range decks {
		c.decks[id] = newDeck(strings.Split(d.Name, "::"))
	}
	for id, t := range types {
		var names []string
		for _, field := range t.Flds {
			names = append(names, field.Name)
		}
		template := ""
		if len(t.Tmpls) > 0 {
			template = t.Tmpls[0].Qfmt
		}
		c.types[id] = newNoteType(names, template)
	}
	return nil
}

// readSettings reads which scheduler wrote the log, and where its day 0 lies.
func (c *collection) readSettings(version int64) error {
	query := `SELECT key, value FROM json_each((SELECT nullif(CAST(conf AS TEXT), '') FROM col))`
	if version >= 14 {
		query = `SELECT key, CAST(val AS TEXT) AS value FROM config`
	}
	var (
		key   string
		value int
	)
	c.firstScheduler = true
	return c.each(`SELECT key, CAST(value AS INTEGER) FROM (`+query+`) WHERE key IN ('schedVer', 'creationOffset') AND value <> 'null'`, []any{&key, &value}, func() {
		if key == "schedVer" {
			c.firstScheduler = value < 2
			return
		}
		// Days count from the local date of creation, whatever its hour. The offset is in minutes west.
		zone := time.FixedZone("", -60*min(max(value, -23*60), 23*60))
		year, month, day := c.began.In(zone).Date()
		c.began = time.Date(year, month, day, 4, 0, 0, 0, zone).UTC()
	})
}

func (c *collection) readNameTables() error {
	var (
		id    int64
		value string
	)
	into := []any{&id, &value}
	names, templates := map[int64][]string{}, map[int64]string{}
	err := errors.Join(
		c.each(`SELECT id, name FROM decks`, into, func() { c.decks[id] = newDeck(strings.Split(value, "\x1f")) }),
		c.each(`SELECT ntid, name FROM fields ORDER BY ntid, ord`, into, func() { names[id] = append(names[id], value) }),
		c.each(`SELECT ntid, config FROM templates WHERE ord = 0`, into, func() { templates[id] = firstProtoString(value) }),
	)
	for id, fields := range names {
		c.types[id] = newNoteType(fields, templates[id])
	}
	return err
}

// firstProtoString returns field 1 of a protocol buffer, where a template keeps its front.
func firstProtoString(message string) string {
	body, ok := strings.CutPrefix(message, "\x0a")
	size, n := binary.Uvarint([]byte(body))
	if !ok || n <= 0 || size > uint64(len(body)-n) {
		return ""
	}
	return body[n:][:size]
}

// readCards reads each card's schedule. Old clients left fractions
// in whole-number columns, hence the casts.
func (c *collection) readCards() error {
	var (
		id, noteID int64
		next       card
	)
	// A card on loan to a filtered deck keeps its home deck and due day in odid and odue.
	// The first scheduler left a lapsed card its type, and moved it to a learning queue.
	return c.each(`SELECT id, nid, iif(odid, odid, did), type != 0, queue = -1,
			CAST(iif(odid AND odue, odue, due) AS INTEGER), CAST(iif(type = 2 AND queue NOT IN (1, 3), ivl, 0) AS INTEGER), CAST(factor AS INTEGER)
		FROM cards ORDER BY nid, ord`,
		[]any{&id, &noteID, &next.deck, &next.studied, &next.suspended, &next.due, &next.interval, &next.factor}, func() {
			c.byID[id] = new(next)
			c.cards[noteID] = append(c.cards[noteID], c.byID[id])
		})
}

// readLog gives each card its reviews.
func (c *collection) readLog(ctx context.Context) error {
	var (
		id int64
		e  logEntry
	)
	return c.scan(ctx, `SELECT cid, id, CAST(ease AS INTEGER), CAST(ifnull(type, 0) AS INTEGER), CAST(ifnull(factor, 0) AS INTEGER) FROM revlog ORDER BY id`,
		[]any{&id, &e.millis, &e.button, &e.kind, &e.factor}, func() error {
			if card := c.byID[id]; card != nil {
				card.log(e, c.firstScheduler)
			}
			return nil
		})
}
