package markdown

import "slices"

// many, most and nearlyAll are the three degrees in which nodes can have something in common.

func many(nodes []*node, test func(*node) bool) bool { return shareOf(nodes, test) > 1.0/3 }

func most(nodes []*node, test func(*node) bool) bool { return shareOf(nodes, test) > 1.0/2 }

func nearlyAll(nodes []*node, test func(*node) bool) bool { return shareOf(nodes, test) >= 4.0/5 }

func shareOf(nodes []*node, test func(*node) bool) float64 {
	return share(countItems(filter(nodes, test)), countItems(nodes))
}

func share(part, whole int) float64 { return min(float64(part)/float64(max(whole, 1)), 1) }

// countItems is how many items the nodes give, if they are chosen.
func countItems(nodes []*node) (count int) {
	for _, n := range nodes {
		count += n.items()
	}
	return count
}

func sizeOf(nodes []*node) (size int) {
	for _, n := range nodes {
		size += n.size
	}
	return size
}

func filter(nodes []*node, keep func(*node) bool) []*node {
	return slices.DeleteFunc(slices.Clone(nodes), func(n *node) bool { return !keep(n) })
}

func countFunc[T any](all []T, test func(T) bool) (count int) {
	for _, one := range all {
		if test(one) {
			count++
		}
	}
	return count
}
