package main

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/coach/coach/cli/internal/dev/bench/rpc"
	"github.com/coach/coach/cli/internal/dev/synthetic"
	"github.com/coach/coach/sm2"
	"github.com/coach/coach/store"
)

// copyStores gives coach and the peer the same rows, each in its own format.
func (s *stage) copyStores(ctx context.Context) error {
	today := sm2.DayOf(time.Now().UTC().Date())
	data := sync.OnceValue(func() *synthetic.Data { return synthetic.Generate(s.shape, today) })

	db, err := store.Open(ctx, s.path("coach.db"))
	if err != nil {
		return err
	}
	if err := db.Close(); err != nil {
		return err
	}
	err = s.fillFromCache("coach.db", today, func(path string) error { return data().Fill(ctx, path) })
	if err != nil || len(s.prepPeer) == 0 {
		return err
	}

	peer, err := rpc.Start(s.server(prepPeer)) // it makes its own tables
	if err != nil {
		return err
	}
	if err := peer.Close(); err != nil {
		return err
	}
	return s.fillFromCache("peer.db", today, func(path string) error { return fillPeer(path, data()) })
}

// fillFromCache fills an empty database, or replaces it with a copy filled
// earlier for the same schema, shape and day.
func (s *stage) fillFromCache(name string, today sm2.Day, fill func(path string) error) error {
	path := s.path(name)
	schema, err := schemaOf(path)
	if err != nil {
		return err
	}
	prefix := filepath.Join(s.cache, s.shape.Name+"-"+name+"-")
	cached := fmt.Sprintf("%s%.6x", prefix, sha256.Sum256(fmt.Append(nil, schema, s.shape, today)))
	if _, err := os.Stat(cached); err != nil {
		log.Println("generating", filepath.Base(cached))
		stale, _ := filepath.Glob(prefix + "*")
		for _, old := range stale {
			_ = os.Remove(old) // only to save space
		}
		if err := fill(path); err != nil {
			return err
		}
		if err := os.Rename(path, cached); err != nil {
			return err
		}
	}
	return copyFile(cached, path)
}

func schemaOf(path string) (schema string, err error) {
	db, err := sql.Open("sqlite", path)
	if err != nil {
		return "", err
	}
	defer db.Close()
	err = db.QueryRow(`SELECT group_concat(sql) FROM sqlite_schema`).Scan(&schema)
	return schema, err
}

// copyFile syncs the copy, or else the first commit timed would pay for it.
func copyFile(from, to string) error {
	src, err := os.Open(from)
	if err != nil {
		return err
	}
	defer src.Close()
	dst, err := os.OpenFile(to, os.O_CREATE|os.O_TRUNC|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(dst, src)
	return errors.Join(err, dst.Sync(), dst.Close())
}

// warmCache reads a server's store through. Some systems drop a file from
// memory after seconds of disuse, and a run would then time the disk for some
// stores and not for others.
func (s *stage) warmCache(who string) error {
	name, ok := map[string]string{coach: "coach.db", prepPeer: "peer.db"}[who]
	if !ok {
		return nil
	}
	f, err := os.Open(s.path(name))
	if err != nil {
		return err
	}
	defer f.Close()
	_, err = io.Copy(io.Discard, f)
	return err
}

// fillPeer writes the rows into Interview Prep MCP's tables. It has no import,
// and its tools cannot date an attempt.
func fillPeer(path string, d *synthetic.Data) error {
	db, err := sql.Open("sqlite", path+"?_pragma=cache_size(-262144)")
	if err != nil {
		return err
	}
	defer db.Close()
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	inserter := func(query string) func(...any) {
		var stmt *sql.Stmt
		if err == nil {
			stmt, err = tx.Prepare("INSERT INTO " + query)
		}
		return func(values ...any) {
			if err == nil {
				_, err = stmt.Exec(values...)
			}
		}
	}
	study := inserter(`studies (owner_subject, name, created_at) VALUES (?, ?, ?)`)
	topic := inserter(`topics (study_id, name, order_index, created_at) VALUES (?, ?, ?, ?)`)
	subtopic := inserter(`subtopics (topic_id, name, description, created_at, deleted_at) VALUES (?1, ?2, ?3, ?4, iif(?5, ?4, NULL))`)
	state := inserter(`subtopic_state (subtopic_id, mastery_level, ease_factor, interval_days, next_review_date,
		last_reviewed_at, consecutive_correct) VALUES (last_insert_rowid(), ?, ?, ?, ?, ?, ?)`)
	attempt := inserter(`attempts (subtopic_id, timestamp, score, model_notes, question_asked) VALUES (?, ?, ?, ?, ?)`)

	stamp := func(at store.Unix) string { return at.Time().Format(time.DateTime) }
	for owner := range d.Shape.Owners {
		for _, name := range d.Studies {
			study(synthetic.Owner(owner), name, stamp(d.Created))
		}
		for i, t := range d.Topics {
			topic(t.StudyID+int64(owner*len(d.Studies)), t.Name, i, stamp(d.Created))
		}
		for _, s := range d.Subtopics {
			subtopic(s.TopicID+int64(owner*len(d.Topics)), s.Name, s.Description, stamp(d.Created), s.Deleted)
			state(s.Mastery, s.Ease, s.Interval, s.Due.String(), stamp(s.LastAt), s.Streak)
		}
		for _, a := range d.Attempts {
			attempt(a.SubtopicID+int64(owner*len(d.Subtopics)), stamp(a.At), a.Score, a.Notes, a.Question)
		}
	}
	if err != nil {
		return errors.Join(err, tx.Rollback())
	}
	return tx.Commit()
}
