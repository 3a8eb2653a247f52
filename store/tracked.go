package store

import (
	"fmt"
	"slices"
	"strings"

	"github.com/coach/coach/prep/item"
)

// Tracked is a table whose edits are ordered across machines. Triggers note each
// of them in the table edits, so no use case has to remember to.
type Tracked struct {
	Table  Table
	Texts  []string // columns whose earlier values are kept too
	Values []string // the other columns
	Links  *Links
}

// Links is a field that is stored as rows of another table.
type Links struct {
	Field, Table, Column string
}

// TrackedTables lists all that a person can edit. A test in prep/transfer/snapshot holds that the merge has the same fields.
func TrackedTables() []Tracked {
	subtopics := Tracked{
		Table:  Subtopics,
		Values: []string{"topic_id", "deleted_at", "paused"},
		Links:  &Links{Field: StoriesField, Table: "story_links", Column: "subtopic_id"},
	}
	for _, field := range item.Fields {
		if field.IsFreeText() {
			subtopics.Texts = append(subtopics.Texts, field.Name)
		} else {
			subtopics.Values = append(subtopics.Values, field.Name)
		}
	}
	return []Tracked{
		{Table: Owners, Values: []string{"timezone", "day_start", "weekday_minutes", "weekend_minutes", DaysOffField}},
		{Table: Studies, Texts: []string{"name"}, Values: []string{"deleted_at", "daily_reviews"}},
		{Table: Topics, Texts: []string{"name"}, Values: []string{"study_id", "deleted_at", "order_index"}},
		subtopics,
		{
			Table:  Goals,
			Texts:  []string{"name", "role", "job_description"},
			Values: []string{"deleted_at", "day", "outcome"},
			Links:  &Links{Field: RoundsField, Table: "goal_rounds", Column: "goal_id"},
		},
		{Table: Interviews, Values: []string{"study_id", "goal_id", "created_at", "completed_at", "status", "outcome", "cost_usd", "in_doubt",
			"scripted", "role_title", "seniority", "focus_areas", "chosen", "filed", "scorecard", "unsent", "turns"}},
	}
}

// trackEdits makes the triggers anew. It follows every migration, so that a new
// field of items is tracked as soon as it has a column.
func (tx *Tx) trackEdits() error {
	tables, err := tx.count(`SELECT count(*) FROM sqlite_schema WHERE name = 'edits'`)
	if err != nil || tables == 0 { // format 1 has none
		return err
	}
	var script strings.Builder
	for _, t := range TrackedTables() {
		script.WriteString(t.updateTrigger())
		if t.Links != nil {
			script.WriteString(t.linkTrigger("INSERT", "new") + t.linkTrigger("DELETE", "old"))
		}
	}
	_, err = tx.conn.ExecContext(tx.ctx, script.String())
	return err
}

// raiseStamp ends an INSERT INTO edits. [Tx.FinishEdits] then lifts the stamp to the time.
const raiseStamp = ` ON CONFLICT DO UPDATE SET stamp = stamp + 1, pending = 1;`

func (t Tracked) updateTrigger() string {
	owner := "new.owner_id"
	if t.Table == Owners {
		owner = "new.id"
	}
	row := fmt.Sprintf("%s, '%s', new.id", owner, t.Table)
	columns := slices.Concat(t.Texts, t.Values)

	body := `INSERT INTO edits SELECT ` + row + `, name, 1, 1 FROM ` + changed(columns) + raiseStamp
	if len(t.Texts) > 0 {
		body = `INSERT INTO earlier_texts (owner_id, list, row_id, field, text, conflict, stamp)
			SELECT ` + row + `, name, was, 0,
				coalesce((SELECT max(stamp, 0) FROM edits WHERE (owner_id, list, row_id, field) = (` + row + `, name)), 0)
			FROM ` + changed(t.Texts) + ` AND was <> '';` + body
	}
	return trigger(string(t.Table)+"_edited", `UPDATE OF `+strings.Join(columns, ", ")+` ON `+string(t.Table), body)
}

// changed is a table of the columns that an update has changed: (name, was, became).
func changed(columns []string) string {
	var rows []string
	for _, column := range columns {
		rows = append(rows, fmt.Sprintf("SELECT '%[1]s', old.%[1]s, new.%[1]s", column))
	}
	return `(WITH c (name, was, became) AS (` + strings.Join(rows, " UNION ALL ") + `) SELECT * FROM c) WHERE was IS NOT became`
}

func (t Tracked) linkTrigger(event, row string) string {
	body := fmt.Sprintf(`INSERT INTO edits VALUES (%[1]s.owner_id, '%[2]s', %[1]s.%[3]s, '%[4]s', 1, 1)`, row, t.Table, t.Links.Column, t.Links.Field)
	return trigger(t.Links.Table+"_edited_by_"+strings.ToLower(event), event+` ON `+t.Links.Table, body+raiseStamp)
}

func trigger(name, event, body string) string {
	return fmt.Sprintf("DROP TRIGGER IF EXISTS %[1]s; CREATE TRIGGER %[1]s AFTER %[2]s BEGIN %[3]s END;", name, event, body)
}
