package store

// Kind is a level of the tree: study > topic > subtopic.
type Kind string

// The three levels.
const (
	KindStudy    Kind = "study"
	KindTopic    Kind = "topic"
	KindSubtopic Kind = "subtopic"
)

// Kinds lists the levels from the top.
var Kinds = []Kind{KindStudy, KindTopic, KindSubtopic}

// Node is what studies, topics and subtopics have in common: a name and a
// place. A study's StudyID and a topic's TopicID are its own id.
type Node struct {
	Kind      Kind
	ID        int64
	Name      string
	StudyID   int64
	StudyName string
	TopicID   int64
	TopicName string
	DeletedAt *Unix
	HiddenBy  Kind // the level above it that is deleted, if any
}

func (n *Node) fields() []any {
	return []any{(*string)(&n.Kind), &n.ID, &n.Name, &n.StudyID, &n.StudyName, &n.TopicID, &n.TopicName, &n.DeletedAt, (*string)(&n.HiddenBy)}
}

// Live reports whether neither the node nor anything above it is deleted.
func (n Node) Live() bool { return n.DeletedAt == nil && n.HiddenBy == "" }

// nodes selects each level's nodes, as n, for the owner ?1.
var nodes = map[Kind]string{
	KindStudy: `SELECT 'study', n.id, n.name, n.id, n.name, 0, '', n.deleted_at, ''
		FROM studies n WHERE n.owner_id = ?1`,
	KindTopic: `SELECT 'topic', n.id, n.name, y.id, y.name, n.id, n.name, n.deleted_at,
			iif(y.deleted_at IS NULL, '', 'study')
		FROM topics n CROSS JOIN studies y ON y.id = n.study_id WHERE n.owner_id = ?1`,
	KindSubtopic: `SELECT 'subtopic', n.id, n.name, y.id, y.name, t.id, t.name, n.deleted_at,
			CASE WHEN y.deleted_at IS NOT NULL THEN 'study' WHEN t.deleted_at IS NOT NULL THEN 'topic' ELSE '' END
		FROM subtopics n CROSS JOIN topics t ON t.id = n.topic_id CROSS JOIN studies y ON y.id = t.study_id WHERE n.owner_id = ?1`,
}

var tables = map[Kind]string{KindStudy: "studies", KindTopic: "topics", KindSubtopic: "subtopics"}

// Node returns a node by id, deleted or not.
func (tx *Tx) Node(kind Kind, id int64) (Node, error) {
	return one[Node](tx, nodes[kind]+` AND n.id = ?2`, tx.Owner.ID, id)
}

// Named returns the nodes with a name key, anywhere in the tree: those that are
// themselves deleted, or those that are not.
func (tx *Tx) Named(kind Kind, key string, deleted bool) ([]Node, error) {
	return all[Node](tx, nodes[kind]+` AND n.name_key = ?2 AND `+deletedIs(deleted)+` ORDER BY +n.id`, tx.Owner.ID, key)
}

// Child returns the node with a name key among the live children of a parent.
// A study's parent is 0.
func (tx *Tx) Child(kind Kind, parentID int64, key string) (Node, error) {
	parent := map[Kind]string{KindStudy: "0", KindTopic: "n.study_id", KindSubtopic: "n.topic_id"}[kind]
	return one[Node](tx, nodes[kind]+` AND n.name_key = ?2 AND n.deleted_at IS NULL AND `+parent+` = ?3`, tx.Owner.ID, key, parentID)
}

// EachNode calls f with every node of a kind that is itself deleted, or that is not.
func (tx *Tx) EachNode(kind Kind, deleted bool, f func(Node)) error {
	var n Node
	return tx.each(n.fields(), func() error { f(n); return nil }, nodes[kind]+` AND `+deletedIs(deleted), tx.Owner.ID)
}

func deletedIs(deleted bool) string {
	if deleted {
		return "n.deleted_at IS NOT NULL"
	}
	return "n.deleted_at IS NULL"
}

// Rename sets a node's name, and the key by which it is compared.
func (tx *Tx) Rename(kind Kind, id int64, name, key string) error {
	return tx.update(`UPDATE `+tables[kind]+` SET name = ?, name_key = ? WHERE id = ? AND owner_id = ?`, name, key, id, tx.Owner.ID)
}

// SetDeleted hides a node and all below it, or with nil brings it back.
func (tx *Tx) SetDeleted(kind Kind, id int64, at *Unix) error {
	return tx.update(`UPDATE `+tables[kind]+` SET deleted_at = ? WHERE id = ? AND owner_id = ?`, at, id, tx.Owner.ID)
}
