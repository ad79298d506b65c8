package bind

import (
	"cmp"
	"strings"

	"bourse/plan"
	"bourse/plan/value"
	"bourse/query/syntax"
	"bourse/sqlerr"
)

// heading has a value for each of pivot()'s `columns`, and how each is shown.
type heading struct {
	members []syntax.Expr
	words   []string
}

func (h heading) with(shown value.Typed, member syntax.Expr) heading {
	word := "NULL"
	if !shown.Value.Null {
		word = cmp.Or(strings.ToValidUTF8(value.Format(shown.Value, shown.Type), "?"), "(empty)")
	}
	return heading{append(h.members, member), append(h.words, word)}
}

// headings returns the values of `columns` that get a column: those that are listed, or else all, in their order.
func (p *pivotCall) headings(listed syntax.Argument) (headings []heading) {
	distinct := p.source
	distinct.Items, distinct.GroupBy = numbered(p.across), positions(len(p.across))
	q := &syntax.Query{Body: &distinct, Limit: &syntax.Limit{Count: syntax.Integer(mostPivotColumns + 1)}}
	for _, position := range distinct.GroupBy {
		q.OrderBy = append(q.OrderBy, syntax.Order{Expr: position})
	}
	relation := p.standalone(q)
	if listed.Value != nil {
		for _, member := range p.listedHeadings(listed) {
			headings = append(headings, heading{}.with(member, asMember(pivotName, p.across[0].Label, relation.Columns[0].Value.Type(), member)))
		}
	} else {
		p.noteUnstable("pivot() without headings")
		for _, row := range must(p.Environment.Rows(relation.Node)) {
			var h heading
			for i, v := range row {
				member := value.Typed{Value: v, Type: relation.Columns[i].Value.Type()}
				h = h.with(member, &syntax.Literal{Typed: member, Introduced: true})
			}
			headings = append(headings, h)
		}
	}
	if len(headings)*len(p.figures) > mostPivotColumns {
		fail(sqlerr.WrongArguments, "pivot: that makes more than %d columns; filter the table, or list some headings", mostPivotColumns)
	}
	return headings
}

func (p *pivotCall) listedHeadings(listed syntax.Argument) (members []value.Typed) {
	if len(p.across) > 1 {
		fail(sqlerr.WrongArguments, "pivot: headings can be listed only for one column")
	}
	if row, ok := listed.Value.(*syntax.Row); ok {
		for _, e := range row.Items {
			members = append(members, p.argumentValue(e, pivotName))
		}
		return members
	}
	for text := range strings.SplitSeq(p.textArgument(pivotName, listed), ",") {
		member := syntax.Text(strings.Trim(text, " '"))
		if strings.EqualFold(strings.TrimSpace(text), "NULL") {
			member = syntax.Null()
		}
		members = append(members, member.Typed)
	}
	return members
}

func (p *pivotCall) cell(h heading, figure int, fill syntax.Expr) syntax.Expr {
	var under syntax.Expr = syntax.Integer(1)
	for i, member := range h.members {
		under = syntax.NewCall(plan.OpAnd, under, syntax.NewCall(plan.OpNullSafe, pivotColumn(len(p.down)+i), member))
	}
	cell := syntax.NewCall("max", syntax.NewCall("if", under, pivotColumn(len(p.down)+len(p.across)+figure), syntax.Null()))
	if fill != nil {
		cell = syntax.NewCall("coalesce", cell, &syntax.Literal{Typed: p.argumentValue(fill, pivotName)})
	}
	return cell
}
