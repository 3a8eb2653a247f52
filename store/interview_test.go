package store

import (
	"errors"
	"path/filepath"
	"reflect"
	"testing"
	"time"
)

func TestInterviewArchive(t *testing.T) {
	db, err := Open(t.Context(), filepath.Join(t.TempDir(), "coach.db"))
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	as := func(owner string, f func(*Tx) error) {
		t.Helper()
		if err := db.Write(t.Context(), owner, f); err != nil {
			t.Fatal(err)
		}
	}
	at := time.Date(2027, 1, 4, 9, 30, 0, 123456000, time.UTC)
	ada := Account{"https://cadence.example.com", "ada@example.com"}
	early := Interview{
		Source: SourceCadence, Account: ada, SessionID: "one", RoleTitle: "SRE", Seniority: "mid", FocusAreas: []string{"TCP/IP"}, Status: "active",
		CreatedAt: at, Turns: []Turn{{Speaker: "interviewer", Content: "Why?", CreatedAt: at}}, Unsent: []Unsent{{Content: "Because.", WrittenAt: at}},
		StudyID: new(int64(40)), Chosen: []int64{7, 8}, InDoubt: true,
	}
	late := early
	late.Turns = append(late.Turns, Turn{Index: 1, Speaker: "candidate", Content: "Because.", CreatedAt: at})
	late.Status, late.CompletedAt, late.Unsent, late.InDoubt = "completed", &at, nil, false
	late.Scorecard = &Scorecard{Overall: new(50), Dimensions: []Dimension{{"Structure", 3, "Fine."}}, Gaps: []string{"Say more."}, CreatedAt: at}
	late.Filed = []FiledGap{{"Say more.", 9}}

	as("ada", func(tx *Tx) error {
		study, err := tx.InsertStudy("Backend", "backend", 0)
		if err != nil {
			return err
		}
		for i, copied := range []Interview{early, late, early, late} {
			added, err := tx.MergeInterview(copied, func(int64) int64 { return study },
				func(id int64) int64 { return map[int64]int64{7: 70, 9: 90}[id] })
			if err != nil || added != (i == 0) {
				t.Fatalf("merge %d: added = %t, %v", i, added, err)
			}
		}
		want := late
		want.StudyID, want.Chosen, want.Filed = &study, []int64{70}, []FiledGap{{"Say more.", 90}}
		var got []Interview
		err = tx.EachInterview(study, func(iv Interview) error {
			if len(iv.Unsent) == 0 {
				iv.Unsent = nil
			}
			got = append(got, iv)
			return nil
		})
		if !reflect.DeepEqual(got, []Interview{want}) {
			t.Errorf("got  %+v\nwant %+v", got, want)
		}
		for _, other := range []Account{{ada.Server, "bo@example.com"}, {"http://localhost:8000", ada.Email}} {
			if list, _ := tx.Interviews(InterviewFilter{Account: other}, Range{Limit: 10}); len(list) > 0 {
				t.Errorf("%v sees %v", other, list)
			}
		}
		return err
	})
	as("bo", func(tx *Tx) error {
		if _, err := tx.Interview("one"); !errors.Is(err, ErrNotFound) {
			t.Errorf("another owner got %v", err)
		}
		return nil
	})
}
