package format

import "github.com/coach/coach/prep/fault"

// The next steps that ask for one of the [Options], which a front end knows how to give.
const (
	NameFormat       fault.Step = "Check that it is the right file, or name its format."
	WriteItems       fault.Step = "Write items as bullets, table rows or Q:/A: cards, or read it as plain text, for one item a line."
	NameEncoding     fault.Step = "Save it as UTF-8, or name its encoding, such as %s."
	KnownEncoding    fault.Step = "Give a name such as windows-1252, latin1, macintosh, utf-16le, shift_jis or gbk."
	ChooseHeader     fault.Step = "Give the number of the row that names the columns, or none."
	ChooseColumn     fault.Step = "Give the %s column as a heading or a number."
	ChooseNames      fault.Step = "Choose one as the column of names, such as %d; the others are kept in the description."
	ChooseDirection  fault.Step = "Say whether all columns are topics, or which column holds the names."
	GuessedTheHeader fault.Step = "taken for the header"
)
