package system

import (
	"time"

	"bourse/catalog"
	"bourse/catalog/ontology"
	"bourse/sqlerr"
)

func (s show) postingRules() (*Result, error) {
	result := newResult("Name:64!,Dataset:64!,Where:text,Debit:text,Credit:text,Tax:text,Journal:text")
	for _, dataset := range s.world.Catalog.Datasets() {
		if s.session.require(Select, dataset.Database, dataset.Name) != nil {
			continue
		}
		for _, rule := range dataset.Rules {
			result.Rows = append(result.Rows, nullIfEmpty(texts(rule.Name, dataset.Dataset, rule.Where, rule.Debit, rule.Credit, rule.Tax, rule.Journal)))
		}
	}
	return s.filter(result)
}

func nullIfEmpty(cells row) row {
	for i := range cells {
		cells[i].Null = cells[i].Text == ""
	}
	return cells
}

func (s show) createPostingRule() (*Result, error) {
	_, name := s.qualifiedName()
	dataset, position := s.world.Catalog.PostingRule(name)
	if dataset == nil || s.session.require(Select, dataset.Database, dataset.Name) != nil {
		return nil, sqlerr.New(sqlerr.DoesNotExist, "POSTING RULE %s does not exist", name)
	}
	rule := dataset.Rules[position]
	definition := "CREATE POSTING RULE " + s.session.quoter().name(rule.Name) + " ON " + quoteText(dataset.Dataset)
	for _, clause := range [][2]string{{"WHERE", rule.Where}, {"DEBIT", rule.Debit}, {"CREDIT", rule.Credit}, {"TAX", rule.Tax}, {"JOURNAL", rule.Journal}} {
		if clause[1] != "" {
			definition += " " + clause[0] + " " + clause[1]
		}
	}
	return newResult("Posting Rule:64!,Create Posting Rule:text!", texts(rule.Name, definition)), s.finish()
}

func (s show) closedPeriods() (*Result, error) {
	if err := s.session.require(Select, ontology.Database, "gl_line"); err != nil {
		return nil, err
	}
	var closings []catalog.Closing
	if lines := s.world.Catalog.Table(ontology.Database, "gl_line"); lines != nil {
		closings = lines.Closings
	}
	result := newResult("Through:10!,Entity:255,Closed_by:32,Closed_at:23!")
	for _, c := range closings {
		result.Rows = append(result.Rows, nullIfEmpty(texts(c.Through.Format(time.DateOnly), c.Entity, c.By, c.At.UTC().Format(time.DateTime+" MST"))))
	}
	return s.filter(result)
}
