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
		Chosen: []int64{7, 8}, InDoubt: true,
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
		for _, copied := range []Interview{early, late} {
			copied.StudyID = &study
			if err := tx.SaveInterview(copied); err != nil {
				return err
			}
		}
		want := late
		want.StudyID = &study
		var got []Interview
		err = tx.EachWholeInterview(Part{StudyID: study}, func(_ int64, iv WholeInterview) error {
			got = append(got, iv.Interview)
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
