// Package statement declares the table functions that give financial statements. DuckDB sums the ledger's lines by
// account and day, and package ledger does the accounting.
package statement

import (
	"context"
	"errors"
	"slices"
	"strings"

	"bourse/plan/value"
	"bourse/sqlerr"
	"bourse/storage"
	"bourse/udf"
	"bourse/udf/ledger"
)

// form is one of the functions.
type form struct {
	name, summary string
	parameters    []udf.Parameter
	// fields are those after entity and currency.
	fields []storage.Field
	rows   func(d *drawing, report *ledger.Report) ([][]value.Value, error)
}

// call is a bound call of a form.
type call struct {
	form      form
	signature *udf.Signature
	arguments udf.Arguments
	warn      func(error)

	isFEC, hasOneAmount bool
}

// drawing is one run of a call.
type drawing struct {
	*call
	knowsCash bool
	shares    []ledger.ShareCount
	// onlyEntity is the ledger's entity, if it has just one.
	onlyEntity string
}

func (f form) function() *udf.Function {
	bind := func(_ context.Context, written udf.Call) (*udf.Bound, error) {
		signature := f.signature()
		written, err := named(signature, written)
		if err != nil {
			return nil, err
		}
		if readsWarehouseChart(written) {
			signature.Parameters[1].Default = "hfo.gl_account"
		}
		c := &call{form: f, signature: signature, warn: written.Warn}
		if c.arguments, err = signature.Match(written); err != nil {
			return nil, c.explainDenial(err)
		}
		queries, err := c.queries()
		if err == nil && f.name == incomeStatement && c.arguments.Given("share_counts") {
			var shares udf.Query
			shares, err = c.sharesQuery()
			queries = append(queries, shares)
		}
		return &udf.Bound{Fields: c.fields(), Queries: queries, Open: c.open}, err
	}
	return &udf.Function{
		Signature: f.signature(), Summary: f.summary, Page: page, Results: slices.Concat(texts("entity", "currency"), f.fields), Bind: bind,
		Example: withLedger + "SELECT * FROM " + f.name + "(TABLE ledger, chart => 'pcg', fiscal_year => 2024)",
	}
}

func (f form) signature() *udf.Signature {
	return &udf.Signature{Function: f.name, Positional: 4, Parameters: slices.Concat(commonParameters, f.parameters)}
}

// explainDenial tells a caller who gave a ledger, and may not read the warehouse's chart, how to do without it.
func (c *call) explainDenial(err error) error {
	if denial, ok := errors.AsType[*sqlerr.Error](err); ok && denial.Code == sqlerr.TableAccessDenied && c.arguments.Given("ledger") {
		return sqlerr.New(denial.Code, "%s. Give a chart of your own, as accounts => TABLE t, or a shipped one, as chart => 'pcg' or 'generic'", denial.Message)
	}
	return err
}

func (c *call) isBySystem() bool { return c.form.name == trialBalance && c.arguments.Bool("by_system") }

func (c *call) fields() []storage.Field {
	if c.isBySystem() {
		return slices.Concat(texts("entity", "currency", "source_system"), c.form.fields)
	}
	return slices.Concat(texts("entity", "currency"), c.form.fields)
}

func (c *call) open(ctx context.Context, inputs []storage.Source) (storage.Source, error) {
	rows, err := c.rows(ctx, inputs)
	return storage.FromRows(c.fields(), rows), err
}

func (c *call) rows(ctx context.Context, inputs []storage.Source) (all [][]value.Value, err error) {
	if err := c.arguments.Ready(); err != nil {
		return nil, err
	}
	options, err := c.options()
	if err != nil {
		return nil, err
	}
	options.ByEntity = options.ByEntity || c.form.name == ledgerProblems
	accounts, knowsCash, err := c.accounts(ctx, inputs)
	if err != nil {
		return nil, err
	}
	reports, err := c.reports(ctx, inputs, accounts, options)
	if err != nil {
		return nil, err
	}
	d := &drawing{call: c, knowsCash: knowsCash, onlyEntity: onlyEntity(accounts)}
	if c.form.name == incomeStatement {
		if d.shares, err = c.shareCounts(ctx, inputs, reports); err != nil {
			return nil, err
		}
	}
	if c.form.name != ledgerProblems {
		if err := c.check(reports); err != nil {
			return nil, err
		}
	}
	for _, report := range reports {
		rows, err := c.form.rows(d, report)
		if err != nil {
			return nil, c.signature.Errorf("%s", err)
		}
		for _, row := range rows {
			if options.BySystem {
				row = slices.Insert(row, 0, text(report.System))
			}
			all = append(all, append([]value.Value{text(report.Entity), text(report.Currency)}, row...))
		}
	}
	return all, nil
}

func onlyEntity(accounts []*ledger.Account) string {
	if len(accounts) == 0 || slices.ContainsFunc(accounts, func(a *ledger.Account) bool { return !strings.EqualFold(a.Entity, accounts[0].Entity) }) {
		return ""
	}
	return accounts[0].Entity
}

// check refuses a ledger that cannot be read, and warns of anything that the reader might miss.
func (c *call) check(reports []*ledger.Report) error {
	warn := func(message string) {
		if c.warn != nil {
			c.warn(sqlerr.New(sqlerr.Unknown, "%s: %s", c.form.name, message))
		}
	}
	for _, report := range reports {
		if refusal := report.Refusal(); refusal != "" {
			return c.signature.Errorf("%s", refusal)
		}
		for _, warning := range report.Warnings() {
			warn(warning + ". See ledger_problems()")
		}
	}
	if len(reports) == 0 {
		warn("the ledger has no lines for this period, entity, currency and system")
	} else if slices.ContainsFunc(reports, func(r *ledger.Report) bool { return !strings.EqualFold(r.Currency, reports[0].Currency) }) {
		warn("the ledger has several currencies, and each has a statement of its own; choose one with currency => 'EUR'")
	}
	return nil
}
