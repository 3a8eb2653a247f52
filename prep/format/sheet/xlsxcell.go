package sheet

import (
	"encoding/xml"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/coach/coach/prep/format"
)

var (
	escapedRune      = format.Pattern(`_x[0-9A-Fa-f]{4}_`)
	hyperlinkFormula = format.Pattern(`(?i)^\s*HYPERLINK\(\s*"([^"]+)"\s*[,;)]`)
	formatLiteral    = format.Pattern(`"[^"]*"|\[[^\]]*\]|\\.`)
)

// richText is a string, whole or in styled runs.
type richText struct {
	Text string   `xml:"t"`
	Runs []string `xml:"r>t"`
}

func (r richText) String() string {
	s := r.Text + strings.Join(r.Runs, "")
	if strings.Contains(s, "_x") {
		s = escapedRune().ReplaceAllStringFunc(s, func(code string) string {
			n, _ := strconv.ParseUint(code[2:6], 16, 16)
			return string(rune(n))
		})
	}
	return strings.ReplaceAll(s, "\r\n", "\n")
}

type xlsxCell struct {
	Ref     string   `xml:"r,attr"`
	Type    string   `xml:"t,attr"`
	Style   uint     `xml:"s,attr"`
	Value   string   `xml:"v"`
	Formula string   `xml:"f"`
	Inline  richText `xml:"is"`
}

// link returns the address in a HYPERLINK formula.
func (c xlsxCell) link() string {
	if c.Formula != "" {
		if m := hyperlinkFormula().FindStringSubmatch(c.Formula); m != nil {
			return m[1]
		}
	}
	return ""
}

// value returns a cell's text, about as a spreadsheet shows it.
func (w *workbook) value(c xlsxCell) string {
	switch c.Type {
	case "s":
		if i, err := strconv.Atoi(c.Value); err == nil && i >= 0 && i < len(w.strings) {
			return w.strings[i]
		}
		return ""
	case "inlineStr":
		return c.Inline.String()
	case "b":
		return strings.ToUpper(strconv.FormatBool(c.Value == "1"))
	}
	if (c.Value == "" || c.Value == "0") && c.link() != "" {
		// Written by a script, so never calculated: the text is the formula's last string.
		parts := strings.Split(c.Formula, `"`)
		return parts[len(parts)-2]
	}
	n, err := strconv.ParseFloat(c.Value, 64)
	if err != nil || c.Type != "" && c.Type != "n" {
		return richText{Text: c.Value}.String()
	}
	format := plainNumber
	if c.Style < uint(len(w.formats)) {
		format = w.formats[c.Style]
	}
	return format.show(n, w.date1904)
}

type numberFormat int

const (
	plainNumber numberFormat = iota
	percentage
	dateOrTime
)

func (f numberFormat) show(n float64, date1904 bool) string {
	const lastDay = 2958465 // 31 December 9999
	switch {
	case f == percentage:
		return plainNumber.show(n*100, false) + "%"
	case f != dateOrTime || !(n >= 0 && n <= lastDay):
		return strconv.FormatFloat(n, 'g', 15, 64) // the digits a spreadsheet keeps
	}
	epoch := time.Date(1899, 12, 30, 0, 0, 0, 0, time.UTC)
	if date1904 {
		epoch = time.Date(1904, 1, 1, 0, 0, 0, 0, time.UTC)
	}
	days, fraction := math.Modf(n)
	t := epoch.AddDate(0, 0, int(days)).Add(time.Duration(math.Round(fraction*86400)) * time.Second)
	switch {
	case days == 0:
		return t.Format(time.TimeOnly)
	case fraction == 0:
		return t.Format(time.DateOnly)
	}
	return t.Format(time.DateTime)
}

// readStyles finds the cell styles that turn a number into a date or a percentage.
func (w *workbook) readStyles() error {
	custom := map[int]string{}
	inCellStyles := false
	return w.scan("xl/styles.xml", func(_ *xml.Decoder, e xml.StartElement) error {
		id, _ := strconv.Atoi(attr(e, "numFmtId"))
		switch e.Name.Local {
		case "numFmt":
			custom[id] = strings.ToLower(formatLiteral().ReplaceAllString(attr(e, "formatCode"), ""))
		case "cellXfs", "cellStyleXfs":
			inCellStyles = e.Name.Local == "cellXfs"
		case "xf":
			format := plainNumber
			switch {
			case id == 9, id == 10, strings.Contains(custom[id], "%"):
				format = percentage
			case id >= 14 && id <= 22, id >= 45 && id <= 47, strings.ContainsAny(custom[id], "ydhs"):
				format = dateOrTime
			}
			if inCellStyles {
				w.formats = append(w.formats, format)
			}
		}
		return nil
	})
}
