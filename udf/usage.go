package udf

import (
	"cmp"
	"strings"
)

// Usage lists the arguments as a call gives them. Those that may be left out are in brackets, with their defaults.
func (s *Signature) Usage() string {
	list := make([]string, len(s.Parameters))
	for i, p := range s.Parameters {
		switch list[i] = p.Name; {
		case p.Kind == TableParameter && i < s.Positional:
			list[i] = "TABLE " + p.Name
		case p.Kind == TableParameter:
			list[i] += " => TABLE " + cmp.Or(p.Default, "t")
		case i >= s.Positional || p.Default != "":
			list[i] += " => " + cmp.Or(p.WrittenDefault(), "…")
		}
		if !p.Required {
			list[i] = "[" + list[i] + "]"
		}
	}
	return strings.Join(list, ", ")
}

// WrittenDefault is the default as SQL, or empty if there is none.
func (p *Parameter) WrittenDefault() string {
	if p.Default != "" && (p.Kind == TextParameter || p.Kind == ColumnParameter) {
		return "'" + p.Default + "'"
	}
	return p.Default
}

// Gives says what a function returns: its columns and their types, and then any words.
func (f *Function) Gives() string {
	columns := make([]string, len(f.Results))
	for i, field := range f.Results {
		columns[i] = strings.TrimSpace(field.Name + " " + field.Type.String())
	}
	if len(columns) == 0 || f.Returns == "" {
		return strings.Join(columns, ", ") + f.Returns
	}
	return strings.Join(columns, ", ") + "; " + f.Returns
}
