package plain

import (
	"cmp"
	"slices"
	"strings"

	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/transfer/origin"
	"github.com/coach/coach/store"
)

// A catalog is the owner's tree, with names and origins but no text.
type catalog struct {
	root   *node                  // the parent of the studies
	nodes  map[store.Kind][]*node // oldest first
	byID   map[nodeID]*node
	byUID  map[int64]*node // the items
	byName map[slot]*node  // those that are not deleted, as they were before the import

	// By study id: the latest origin of each item that a file has put there.
	imported map[int64][]*store.Origin
}

type nodeID struct {
	kind store.Kind
	id   int64
}

// A slot is a name among siblings, which one live node may have.
type slot struct {
	parent *node
	key    string
}

// A node is a study, topic or item in the store.
type node struct {
	store.TreeRow
	parent   *node
	children []*node
	origins  []store.Origin
	claimed  bool // it is the counterpart of an entry

	childNames *item.Names // see [node.names]
}

func loadCatalog(tx *store.Tx) (*catalog, error) {
	c := &catalog{
		root:     &node{},
		nodes:    map[store.Kind][]*node{},
		byID:     map[nodeID]*node{},
		byUID:    map[int64]*node{},
		byName:   map[slot]*node{},
		imported: map[int64][]*store.Origin{},
	}
	for depth, kind := range store.Kinds {
		err := tx.EachTreeRow(kind, func(row store.TreeRow) {
			n := &node{TreeRow: row, parent: c.root}
			if depth > 0 {
				n.parent = c.byID[nodeID{store.Kinds[depth-1], row.ParentID}]
			}
			c.add(kind, n)
		})
		if err != nil {
			return nil, err
		}
	}
	// An item that was made on two machines may have left under the uid that it has since given up.
	err := tx.EachAlias(store.Part{}, func(_ int64, alias store.Alias) error {
		if alias.Table == store.Subtopics {
			c.byUID[alias.UID] = cmp.Or(c.byUID[alias.UID], c.item(alias.RowID))
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	err = tx.EachOrigin(0, 0, func(_ int64, o store.Origin) error {
		if n := c.byID[nodeID{o.Kind, o.ItemID}]; n != nil {
			n.addOrigin(o)
		}
		return nil
	})
	for _, n := range c.nodes[store.KindSubtopic] {
		c.listImported(n)
	}
	return c, err
}

func (c *catalog) listImported(n *node) {
	for i := range n.origins {
		o := &n.origins[i]
		list := c.imported[o.StudyID]
		switch last := len(list) - 1; {
		case strings.HasPrefix(o.Key, origin.Own):
		case last < 0 || list[last].ItemID != n.ID:
			c.imported[o.StudyID] = append(list, o)
		case o.ImportedAt >= list[last].ImportedAt:
			list[last] = o
		}
	}
}

// item returns the item with an id, or nil.
func (c *catalog) item(id int64) *node { return c.byID[nodeID{store.KindSubtopic, id}] }

func (c *catalog) add(kind store.Kind, n *node) {
	n.parent.children = append(n.parent.children, n)
	c.nodes[kind] = append(c.nodes[kind], n)
	c.byID[nodeID{kind, n.ID}] = n
	if kind == store.KindSubtopic {
		c.byUID[n.UID] = n
	}
	if !n.Deleted {
		c.byName[slot{n.parent, n.Key}] = n
	}
}

// addOrigin keeps only the latest place that an item has had in each file.
// One that it has left may since have gone to another item.
func (n *node) addOrigin(o store.Origin) {
	rival := slices.IndexFunc(n.origins, func(other store.Origin) bool {
		return o.Kind == store.KindSubtopic && o.File == other.File && o.StudyID == other.StudyID && isPlace(o) && isPlace(other)
	})
	switch {
	case rival < 0:
		n.origins = append(n.origins, o)
	case o.ImportedAt >= n.origins[rival].ImportedAt:
		n.origins[rival] = o
	}
}

func isPlace(o store.Origin) bool { return strings.HasPrefix(o.Key, origin.Place) }

// origin returns the node's origin with a key, or nil.
func (n *node) origin(key string) *store.Origin {
	for i := range n.origins {
		if n.origins[i].Key == key {
			return &n.origins[i]
		}
	}
	return nil
}

// hidden reports whether the node, or something above it, is deleted.
func (n *node) hidden() bool { return n != nil && (n.Deleted || n.parent.hidden()) }

// names returns the names that the node's children have taken.
func (n *node) names() *item.Names {
	if n.childNames == nil {
		n.childNames = &item.Names{}
		for _, child := range n.children {
			if !child.Deleted {
				n.childNames.Take(child.Name)
			}
		}
	}
	return n.childNames
}

// liveItems counts the items below a study or a topic.
func (n *node) liveItems(kind store.Kind) (count int) {
	for _, child := range n.children {
		switch {
		case child.Deleted:
		case kind == store.KindStudy:
			count += child.liveItems(store.KindTopic)
		default:
			count++
		}
	}
	return count
}
