package sheet

import (
	"archive/zip"
	"cmp"
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/text"
)

// The limits on a workbook, beside [format.MaxText] for its XML.
const (
	maxWithImages = 256 << 20

	// Real workbooks pack to a tenth or a fortieth of their size.
	maxPacking    = 100
	spareUnpacked = 4 << 20
)

// surveyed is what one pass over a workbook's parts found. That pass comes before
// excelize's own, which passes over broken XML in silence, bounds nothing but the
// bytes, and takes time for each link in proportion to the number of links.
type surveyed struct {
	parts    map[string]*part // by [partName]
	workbook *part
}

// partName is the form in which the names of parts are compared.
func partName(name string) string { return strings.ToLower(strings.ReplaceAll(name, `\`, "/")) }

func survey(b *format.Builder, archive *zip.Reader, size int64) (*surveyed, error) {
	// archive/zip fails a part that outgrows its declared size.
	var unpacked uint64
	for _, f := range archive.File {
		unpacked += min(f.UncompressedSize64, maxWithImages+1)
	}
	if unpacked > uint64(min(size*maxPacking+spareUnpacked, maxWithImages)) {
		return nil, format.ErrPastLimit("64 MiB, or 100 times its own size, for an unpacked workbook")
	}

	s := &surveyed{parts: map[string]*part{}}
	var markup uint64
	for _, f := range archive.File {
		if s.parts[partName(f.Name)] != nil {
			return nil, fmt.Errorf("the part %s is there twice", f.Name)
		}
		p := &part{path: strings.ReplaceAll(f.Name, `\`, "/")}
		s.parts[partName(f.Name)] = p
		p.err = p.read(b.Context(), f, func() error {
			markup += f.UncompressedSize64
			if markup > format.MaxText {
				return format.ErrPastLimit("64 MiB for an unpacked workbook")
			}
			return nil
		})
		if fault.Is(p.err, fault.Invalid) || b.Err() != nil {
			return nil, cmp.Or(b.Err(), p.err)
		}
	}

	s.workbook = s.related(&part{}, "officeDocument")
	if s.workbook == nil {
		return nil, errors.New("it does not say where its workbook is")
	}
	if shared := s.related(s.workbook, "sharedStrings"); shared != nil && shared.err != nil {
		return nil, shared.err
	}
	return s, cmp.Or(s.workbook.err, s.checkText(size), s.checkFormats(size))
}

// checkText adds up the text of the cells, since a small file can repeat one long string without end.
func (s *surveyed) checkText(size int64) error {
	var sizes []int
	for _, p := range s.parts { // of each string, the longest that any part offers
		for i, n := range p.stringSizes {
			if i == len(sizes) {
				sizes = append(sizes, 0)
			}
			sizes[i] = max(sizes[i], n)
		}
	}
	var total int64
	for _, p := range s.parts {
		for _, i := range p.stringUses {
			if i >= 0 && i < len(sizes) {
				total += int64(sizes[i])
			}
		}
	}
	if total > min(size*maxPacking+spareUnpacked, format.MaxText) {
		return format.ErrPastLimit("64 MiB, or 100 times its own size, for the text of a workbook")
	}
	return nil
}

// checkFormats bounds the work on number formats, each of which excelize parses anew for every cell.
func (s *surveyed) checkFormats(size int64) error {
	values, longest := 0, 0
	for _, p := range s.parts {
		values, longest = values+p.values, max(longest, p.longestFormat)
	}
	const usualLongest = 80 // as Excel's own for accounting
	if int64(values)*int64(longest-usualLongest) > size*maxPacking+spareUnpacked {
		return fault.New(fault.Invalid, "The workbook has a number format of %s characters, which is past the import limit for so many cells.", text.Number(longest)).
			Then("Clear its formatting, or save it as CSV.")
	}
	return nil
}

// relations returns what a part refers to, by id. The archive itself is the part with no path.
func (s *surveyed) relations(from *part) map[string]relation {
	folder, name := path.Split(from.path)
	if p := s.parts[partName(folder+"_rels/"+name+".rels")]; p != nil {
		return p.relations
	}
	return nil
}

// related returns the part that another refers to as its "styles", say, or nil.
func (s *surveyed) related(from *part, kind string) *part {
	for _, r := range s.relations(from) {
		if path.Base(r.kind) == kind {
			return s.follow(from, r)
		}
	}
	return nil
}

func (s *surveyed) follow(from *part, r relation) *part {
	target, absolute := strings.CutPrefix(r.target, "/")
	if !absolute {
		target = path.Join(path.Dir(from.path), target)
	}
	return s.parts[partName(target)]
}

// worksheet returns a sheet's part, with the addresses of its links filled in.
func (s *surveyed) worksheet(listed listedSheet) (*part, error) {
	p := s.follow(s.workbook, s.relations(s.workbook)[listed.relation])
	switch {
	case p == nil:
		return nil, fmt.Errorf("the sheet %s is missing", listed.name)
	case p.claimed:
		return nil, fmt.Errorf("the sheet %s is listed twice", listed.name)
	}
	p.claimed = true
	relations := s.relations(p)
	for cell, link := range p.links {
		if target := relations[link.relation].target; target != "" {
			link.address = format.JoinFilled("#", text.Cut(target, item.MaxURL+1), link.fragment)
			p.links[cell] = link
		}
	}
	return p, p.err
}
