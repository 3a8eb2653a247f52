package starter_test

import (
	"os"
	"strings"
	"testing"

	"github.com/coach/coach/prep/fault"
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
			if n := plan.Len(); len(plan.Studies) != 1 || n < 40 || n > 80 {
				t.Errorf("%d studies and %d subtopics, want 1 and 40 to 80", len(plan.Studies), n)
			}
			if len(plan.LeftOut)+len(plan.Changed) > 0 {
				t.Errorf("left out %v, changed %v", plan.LeftOut, plan.Changed)
			}
			for _, topic := range plan.Studies[0].Topics {
				for _, it := range topic.Items {
					if len(it.Description) < 120 || strings.Contains(string(it.Description), "\n") || len(it.Name) > 70 {
						t.Errorf("line %d: %q needs a short name and one full paragraph, has %q", it.Line, it.Name, it.Description)
					}
				}
			}
		})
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
