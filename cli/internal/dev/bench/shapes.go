package main

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/coach/coach/cli/internal/dev/synthetic"
)

// oddShapes are stores that the schema was not designed around.
var oddShapes = []synthetic.Shape{
	{Name: "huge-topic", Subtopics: 20_000, PerTopic: 20_000, Attempts: 3, Description: 120, LiveEvery: 1, Owners: 1},
	{Name: "drilled-item", Subtopics: 200, PerTopic: 50, Attempts: 10, Description: 120, LiveEvery: 1, Owners: 1, Drilled: 10_000},
	{Name: "long-text", Subtopics: 200, PerTopic: 50, Attempts: 10, Description: 64_000, LiveEvery: 1, Owners: 1},
	{Name: "mostly-deleted", Subtopics: 20_000, PerTopic: 500, Attempts: 3, Description: 120, LiveEvery: 10, Owners: 1},
	{Name: "many-owners", Subtopics: 200, PerTopic: 50, Attempts: 3, Description: 120, LiveEvery: 1, Owners: 250},
}

func oddShapeNames() (names []string) {
	for _, shape := range oddShapes {
		names = append(names, shape.Name)
	}
	return names
}

func shapeNamed(name string) (synthetic.Shape, error) {
	const fewest = 30 // for a queue of ten
	if n, err := strconv.Atoi(name); err == nil && n >= fewest {
		return synthetic.Typical(n), nil
	}
	for _, shape := range oddShapes {
		if shape.Name == name {
			return shape, nil
		}
	}
	return synthetic.Shape{}, fmt.Errorf("there is no store %q: give a number from %d up, or one of %s", name, fewest, strings.Join(oddShapeNames(), ", "))
}
