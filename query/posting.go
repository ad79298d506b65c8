package query

import (
	"reflect"
	"slices"
	"unicode/utf8"

	"bourse/catalog"
	"bourse/catalog/ontology"
	"bourse/posting"
	"bourse/query/syntax"
	"bourse/query/system"
	"bourse/sqlerr"
)

const postingRuleNoun = "posting rule"

// lockLedger returns the general ledger, locked, to an account that holds a privilege on it. Its lock guards all rules and closings.
func (x *execution) lockLedger(privilege system.Privilege) (*catalog.Table, error) {
	if err := x.binder().Require(privilege, ontology.Database, "gl_line"); err != nil {
		return nil, err
	}
	return x.lockDataset(posting.Ledger)
}

func (x *execution) lockDataset(key string) (*catalog.Table, error) {
	dataset := x.statement.Catalog().Dataset(key)
	if dataset == nil {
		return nil, sqlerr.New(sqlerr.WrongObjectKind, "A table of your own has the name of the dataset %s. Rename it, and restart the server", key)
	}
	err := x.statement.Lock(x.ctx, dataset.ID)
	return x.statement.Catalog().Dataset(key), err
}

func (x *execution) createPostingRule(s *syntax.CreatePostingRule) error {
	documents, err := posting.DocumentsNamed(s.Dataset)
	if err != nil {
		return err
	}
	if s.Name == "" || int64(utf8.RuneCountInString(s.Name)) > nameType.Length {
		return sqlerr.New(sqlerr.BadTableName, "A posting rule's name has 1 to %d characters", nameType.Length)
	}
	if _, err := x.lockLedger(system.Insert); err != nil {
		return err
	}
	dataset, err := x.lockDataset(documents.Key)
	if err != nil {
		return err
	}
	rule := catalog.PostingRule{
		Name: s.Name, Where: s.Clauses["WHERE"], Debit: s.Clauses["DEBIT"], Credit: s.Clauses["CREDIT"], Tax: s.Clauses["TAX"], Journal: s.Clauses["JOURNAL"],
	}
	rules, action := slices.Clone(dataset.Rules), "create"
	switch owner, position := x.statement.Catalog().PostingRule(s.Name); {
	case owner == nil:
		rules = append(rules, rule)
	case !s.OrReplace:
		return x.excuseTaken(sqlerr.New(sqlerr.TableExists, "Posting rule '%s' already exists", s.Name), s.IfNotExists)
	case owner.ID != dataset.ID:
		return sqlerr.New(sqlerr.WrongObjectKind, "The posting rule '%s' is on %s. Drop it first", s.Name, owner.Dataset)
	default:
		rules[position], action = rule, "alter"
	}
	x.sharedChanges = append(x.sharedChanges, schemaChange{dataset.Database, s.Name, postingRuleNoun, action, ""})
	return x.post(dataset, rules)
}

func (x *execution) dropPostingRule(s *syntax.DropPostingRule) error {
	if _, err := x.lockLedger(system.Insert); err != nil {
		return err
	}
	if err := x.binder().Require(system.Drop, ontology.Database, ""); err != nil {
		return err
	}
	dataset, position := x.statement.Catalog().PostingRule(s.Name)
	if dataset == nil {
		missing := sqlerr.New(sqlerr.DoesNotExist, "POSTING RULE %s does not exist", s.Name)
		if !s.IfExists {
			return missing
		}
		x.warned.note(missing)
		return nil
	}
	x.sharedChanges = append(x.sharedChanges, schemaChange{dataset.Database, dataset.Rules[position].Name, postingRuleNoun, "drop", ""})
	return x.post(dataset, slices.Delete(slices.Clone(dataset.Rules), position, position+1))
}

// post gives a locked dataset its rules, and replaces the one mapping that carries them out.
func (x *execution) post(dataset *catalog.Table, rules []catalog.PostingRule) error {
	documents, err := posting.DocumentsNamed(dataset.Dataset)
	if err != nil {
		return err
	}
	ruled := *dataset
	ruled.Rules = rules
	if err := x.statement.PutTable(x.ctx, &ruled); err != nil {
		return err
	}
	if len(rules) == 0 {
		return x.definer().RemoveMappings(x.ctx, x.statement.Catalog().Mapping(dataset.Database, documents.Mapping()))
	}
	mapping := &syntax.CreateMapping{
		Name: syntax.ObjectName{Database: dataset.Database, Name: documents.Mapping()}, OrReplace: true,
		To: ontology.Warehouse + "-" + posting.Ledger, Keys: posting.LineKeys, Refusal: posting.LineFault,
	}
	for _, name := range posting.LineColumns {
		mapping.Columns = append(mapping.Columns, syntax.MappedColumn{Name: name, Expr: name})
	}
	if mapping.From, err = documents.Lines(rules); err != nil {
		return err
	}
	// Rules that were written in different sessions make one query.
	current, _ := syntax.ParseTables(mapping.From, x.mode())
	if usual, _ := syntax.ParseTables(mapping.From, syntax.Mode{}); !reflect.DeepEqual(current, usual) {
		return sqlerr.New(sqlerr.WrongArguments, "Posting rules are read in the default sql_mode, and this session's would change their meaning")
	}
	return x.createMapping(mapping)
}
