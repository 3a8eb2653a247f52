package starter_test

import (
	"os"
	"strings"
	"testing"

	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/starter"
)

func TestPlans(t *testing.T) {
	files, err := os.ReadDir("plans")
	if err != nil || len(files) != len(starter.Names()) {
		t.Fatalf("plans/ has %d files for %d names (%v)", len(files), len(starter.Names()), err)
	}
	for _, name := range starter.Names() {
		t.Run(name, func(t *testing.T) {
			plan, err := starter.Load(name)
			if err != nil {
				t.Fatal(err)
			}
			if len(plan.Studies) != 1 || plan.Len() < 40 || name == "coding" && plan.Len() < 100 {
				t.Errorf("%d studies and %d subtopics", len(plan.Studies), plan.Len())
			}
			if len(plan.LeftOut)+len(plan.Changed) > 0 {
				t.Errorf("left out %v, changed %v", plan.LeftOut, plan.Changed)
			}
			for e := range plan.Entries() {
				checkItem(t, e.Item)
			}
		})
	}
}

func checkItem(t *testing.T, it format.Item) {
	t.Helper()
	if points := strings.Count("\n"+string(it.Description), "\n- "); it.TypeGuessed || it.Question == "" || points < 3 || len(it.Name) > 70 {
		t.Errorf("%q needs a short name, a type, a question and three key points", it.Name)
	}
	var parts []string
	switch it.Type {
	case item.Design:
		parts = []string{"Requirements:", "Key points:", "Follow-ups:", "A senior answer:"}
	case item.Problem:
		parts = []string{"https://leetcode.com/problems/", "Key idea:", "Complexity:", "Difficulty:"}
		if it.Minutes == 0 {
			t.Errorf("%q has no minutes", it.Name)
		}
	}
	for _, part := range parts {
		if !strings.Contains(it.Question+string(it.Description+it.URL), part) {
			t.Errorf("%q lacks %q", it.Name, part)
		}
	}
}

// An item that changed its name or topic would come back as a second one, without its history.
func TestReleasedItemsKeepTheirPlaces(t *testing.T) {
	places := map[string]bool{}
	for _, name := range starter.Names() {
		plan, err := starter.Load(name)
		if err != nil {
			t.Fatal(err)
		}
		for e := range plan.Entries() {
			places[e.Study+" > "+e.Topic+" > "+e.Name+"\n"] = true
		}
	}
	released, err := os.ReadFile("testdata/released.txt")
	if err != nil {
		t.Fatal(err)
	}
	for place := range strings.Lines(string(released)) {
		if !places[place] {
			t.Errorf("lost %q", place)
		}
	}
}

func TestLoadTakesOtherSpellings(t *testing.T) {
	for name, want := range map[string]string{"Behavioral": "Behavioural", "system design": "System design"} {
		if plan, err := starter.Load(name); err != nil || plan.Studies[0].Name != want {
			t.Errorf("Load(%q) = %v, want the study %q", name, err, want)
		}
	}
}

func TestUnknownPlanListsTheOthers(t *testing.T) {
	_, err := starter.Load("frontend")
	if !fault.Is(err, fault.NotFound) || !strings.Contains(err.Error(), "system-design") {
		t.Errorf("got %v", err)
	}
}
