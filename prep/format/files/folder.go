package files

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/text"
)

// maxFolder bounds the files and folders that are looked at, should someone name their whole disk.
const maxFolder = 200_000

var (
	// projectFile matches what a repository says about itself, in any format and language.
	projectFile = format.Pattern(`^(LICEN[CS]E|COPYING|NOTICE|CONTRIBUTING|AUTHORS)([-_][a-zA-Z0-9.-]{1,10})?(\.\w+)*$|^(SECURITY|SUMMARY|AGENTS|CLAUDE)\.md$|` +
		`(?i)^((un)?licen[cs]e|contributing|contributors|code[-_ ]of[-_ ]conduct|change[-_]?log|(issue|pull_request)_template)(\.\w+)*$|` +
		`(?i)^(requirements(-\w+)?|cmakelists|robots)\.txt$|^(package|composer|tsconfig|manifest)\b.*\.json$`)
	toolFolder = format.Pattern(`^(node_modules|vendor|venv|site-packages|__pycache__|__MACOSX)$`)
	// frontPage matches the names of a file that stands for its folder.
	frontPage = format.Pattern(`(?i)^(readme|_?index)$`)
)

func (g *gatherer) addFolder(root string) error {
	names, err := g.listFolder(root)
	if err != nil {
		return err
	}
	study := cmp.Or(g.options.Study, plainName(filepath.Base(root)))
	files, noItems := g.files, g.skipped.NoItems
	var notes []string
	for i, name := range names {
		g.Progress(i, len(names))
		err := g.addFolderFile(root, name, study, true)
		if errors.Is(err, format.ErrNoItems) {
			g.skipped.NoItems++
			notes = append(notes, name)
		} else if err != nil {
			return err
		}
	}
	if g.files > files {
		return nil
	}

	// Beside cards, plain lists are notes. In a folder with no cards they are what the person came with.
	for _, name := range notes {
		if f := format.ByExtension(name); f != format.Markdown && f != format.Text {
			continue
		}
		if err := g.addFolderFile(root, name, study, false); err != nil && !errors.Is(err, format.ErrNoItems) {
			return err
		}
	}
	g.skipped.NoItems = noItems + len(notes) - (g.files - files)
	return nil
}

// listFolder returns the files that may hold items, by their paths below the root.
func (g *gatherer) listFolder(root string) (names []string, err error) {
	seen := 0
	err = fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		seen++
		switch {
		case name == "." && err != nil:
			return &fs.PathError{Op: "open", Path: root, Err: cmp.Or(errors.Unwrap(err), err)}
		case name == ".":
		case err != nil:
			g.refuse(name, "it cannot be opened")
		case seen > maxFolder:
			return fault.New(fault.Invalid, "The folder is past the import limit of %s files.", text.Number(maxFolder)).Then("Name the sub-folders that hold your notes.")
		case strings.HasPrefix(entry.Name(), "."), entry.IsDir() && toolFolder().MatchString(entry.Name()):
			g.skipped.Hidden++
			if entry.IsDir() {
				return fs.SkipDir
			}
		case entry.IsDir():
		case projectFile().MatchString(entry.Name()):
			g.skipped.Project++
		case !entry.Type().IsRegular() || !g.reads(name) || hasFullerCopy(filepath.Join(root, name)):
			g.skipped.Other++ // a link too, which could lead anywhere
		default:
			names = append(names, name)
		}
		return g.ctx.Err()
	})
	return names, err
}

// reads reports whether a file's extension is that of a format with items, or of the one that was asked for.
func (g *gatherer) reads(name string) bool {
	f := format.ByExtension(name)
	if g.options.Format != "" {
		return f == g.options.Format || f == format.Text && g.options.Format == format.Anki
	}
	return f != "" && f != format.ICS && f != format.Backup
}

// hasFullerCopy reports whether Notion has written a table twice: as one view shows it, and with all its rows.
func hasFullerCopy(path string) bool {
	stem, isTable := strings.CutSuffix(path, ".csv")
	if !isTable {
		return false
	}
	_, err := os.Stat(stem + "_all.csv")
	return err == nil
}

func (g *gatherer) refuse(name, reason string) {
	remark := format.Remark{File: name, Reason: reason}
	g.firstRefusal = cmp.Or(g.firstRefusal, &remark)
	g.skipped.Refused++
	g.Omit([]format.Remark{remark})
}

// addFolderFile adds one file of a folder. With onlyCards, the file must clearly hold items.
func (g *gatherer) addFolderFile(root, name, study string, onlyCards bool) error {
	opt := g.options
	opt.Study, opt.Format, opt.Progress, opt.InFolder = "", "", nil, onlyCards
	full := filepath.Join(root, name)
	outline, err := g.readPath(full, opt)
	_, unreadable := errors.AsType[*fs.PathError](err)
	switch {
	case errors.Is(err, format.ErrNoItems):
		return err
	case fault.Is(err, fault.Invalid):
		g.refuse(name, "a file that was skipped. "+fault.From(err).Message)
		return nil
	case unreadable:
		g.refuse(name, "it cannot be opened")
		return nil
	case err != nil:
		return err
	}

	var above []string
	for folder := range strings.SplitSeq(path.Dir(name), "/") {
		if folder != "." {
			above = append(above, plainName(folder))
		}
	}
	// A note with one card is not worth a topic, where its folder can be one.
	title := studyFromPath(full)
	if !frontPage().MatchString(title) && (outline.Len() > 1 || len(above) == 0) {
		above = append(above, title)
	}
	return g.add(outline, name, func(e *format.Entry) {
		within := slices.Clone(above)
		if len(outline.Studies) > 1 {
			within = append(within, e.Study)
		}
		if e.Topic != format.LooseTopic {
			within = append(within, e.Topic)
		}
		within = slices.CompactFunc(within, func(a, b string) bool { return text.Key(a) == text.Key(b) })
		e.Study, e.Topic, e.Path = study, strings.Join(within, " / "), root
	})
}
