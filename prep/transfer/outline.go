package transfer

import (
	"context"
	"slices"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/starter"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/prep/transfer/plain"
)

func importOutline(ctx context.Context, s *prep.Service, in ImportInput, outline *format.Outline) (Report, error) {
	return rollBackIfDry(ctx, s, in.DryRun, countReviews(outline), func(tx *prep.Tx) (Report, error) {
		result, err := plain.Import(tx, outline, plain.Options{
			Named:    in.Study != "",
			Starter:  in.Starter != "",
			Progress: func(step string, done, total int) { in.Progress(Progress{step, done, total}) },
		})
		report := reportOf(outline, result)
		if !in.DryRun {
			report.Tree = nil
		}
		return report, err
	})
}

// AddStarter loads a built-in plan within a transaction, or brings the one that is there up to date.
// It goes in the named study, or with "" in one of its own name. The report has its Tree, with ids.
func AddStarter(tx *prep.Tx, name, study string) (Report, error) {
	outline, err := starterOutline(name, study)
	if err != nil {
		return Report{}, err
	}
	result, err := plain.Import(tx, outline, plain.Options{Named: study != "", Starter: true})
	return reportOf(outline, result).summarised(false), err
}

func starterOutline(name, study string) (*format.Outline, error) {
	outline, err := starter.Load(name)
	if err != nil {
		return nil, err
	}
	outline.Reading = ""
	outline.SetPath("starter:" + outline.Studies[0].Name)
	if study != "" {
		outline.Studies[0].Name, err = item.CheckName("study", study)
	}
	return outline, err
}

func reportOf(outline *format.Outline, result plain.Result) Report {
	r := Report{
		Format:        outline.Format,
		Studies:       result.Studies,
		AttemptsAdded: result.AttemptsAdded,
		Omissions:     slices.Concat(outline.LeftOut, result.Omissions),
		Notes:         slices.Concat(outline.Changed, result.Notes),
		Tree:          result.Tree,
		Reading:       outline.Reading,
		Files:         outline.Files,
		Skipped:       outline.Skipped,
		Samples:       samplesOf(outline),
		Types:         map[item.Type]int{},
		Gone:          result.Gone,
	}
	for e := range outline.Entries() {
		r.Types[e.Type]++
	}
	items := map[Outcome]int{}
	for _, study := range result.Tree {
		for _, topic := range study.Children {
			if topic.Outcome == Added {
				r.TopicsAdded++
			}
			for _, it := range topic.Children {
				items[it.Outcome]++
			}
		}
	}
	r.Added, r.Updated, r.Unchanged = items[Added], items[Updated], items[Unchanged]
	return r
}

// samplesOf returns the first item, the middle one and the last. A file that is misread seldom looks right in all three.
func samplesOf(outline *format.Outline) (samples []Sample) {
	wanted := []int{0, outline.Len() / 2, outline.Len() - 1}
	at := 0
	for e := range outline.Entries() {
		if slices.Contains(wanted, at) {
			samples = append(samples, Sample{Topic: e.Topic, Content: shortened(e.Content)})
		}
		at++
	}
	return samples
}

// shortened returns content with the start of each long text.
func shortened(c item.Content) item.Content {
	const shown = 200 // characters
	for _, field := range item.Fields {
		if field.IsLongText() {
			_ = field.Set(&c, text.Cut(field.Get(c), shown)) // only a number can be refused
		}
	}
	return c
}

func countReviews(outline *format.Outline) (n int) {
	for _, study := range outline.Studies {
		for _, topic := range study.Topics {
			for _, it := range topic.Items {
				n += len(it.History)
			}
		}
	}
	return n
}
