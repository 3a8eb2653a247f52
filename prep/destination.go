package prep

import (
	"context"
	"fmt"
	"strings"

	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/text"
)

// ResolveDestination returns the topic that a person wants items moved to. A
// name means a topic of the study that they are in; only an id leads out of it.
func (s *Service) ResolveDestination(ctx context.Context, topic string, moved []NodeID) (int64, error) {
	return Read(ctx, s, func(tx *Tx) (int64, error) {
		studies := map[int64]string{}
		ref := Reference{Kind: KindTopic, Text: topic}
		for _, id := range moved {
			node, err := tx.Live(id.Kind, id.ID)
			if err != nil {
				return 0, err
			}
			studies[node.StudyID] = node.StudyName
			ref.Study = fmt.Sprintf("id:%d", node.StudyID)
		}
		if len(studies) == 1 {
			found, err := tx.Resolve(ref)
			if !fault.Is(err, fault.NotFound) {
				return found.ID, err
			}
		}

		ref.Study = ""
		elsewhere, err := tx.candidates(ref, scope{})
		if err != nil {
			return 0, err
		}
		if len(elsewhere) > 1 { // naming a study would narrow what is moved, so only an id helps
			return 0, fault.New(fault.Conflict, "%s", fault.From(errAmbiguous(ref, elsewhere)).Message).Then("Give one as id:%d.", elsewhere[0].ID)
		}
		found, err := tx.Resolve(ref)
		byName := text.Key(found.Name) == text.Key(topic) && !strings.HasPrefix(topic, "id:")
		if err != nil || !byName {
			return found.ID, err
		}
		return 0, fault.New(fault.NotFound, "The topic %s is in %s, and moving to it would change the study.", quote(found.Name), quote(found.StudyName)).
			Then("Add such a topic to the same study, or give id:%d to mean that one.", found.ID)
	})
}
