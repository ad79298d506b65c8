package query

import (
	"context"
	"strings"
	"time"

	"bourse/plan/value"
	"bourse/query/bind"
	"bourse/query/syntax"
	"bourse/sqlerr"
	"bourse/usage"
)

// Prepared describes a statement that has been checked. Each execution binds it again, with its parameters' own types.
type Prepared struct {
	Parameters int
	Columns    []Column
}

// Prepare checks a statement without running it.
func (s *Session) Prepare(ctx context.Context, text string) (prepared Prepared, err error) {
	x := &execution{Session: s, ctx: ctx, started: time.Now()}
	x.openTab("")
	defer x.tab.Close(usage.Amount{}) // Binding an argument may simulate paths.
	parsed, err := s.parse(text, false)
	if err == nil {
		prepared, err = x.prepare(parsed)
	}
	if err != nil {
		x.conclude(parsed.Statement, err) // for SHOW ERRORS
	}
	return prepared, err
}

func (x *execution) prepare(parsed syntax.Parsed) (Prepared, error) {
	prepared := Prepared{Parameters: parsed.Parameters}
	err := x.inStore(func() error {
		switch statement := parsed.Statement.(type) {
		case *syntax.Query:
			relation, err := x.binder().Query(statement)
			if err == nil && statement.Into == nil {
				prepared.Columns = resultColumns(relation)
			}
			return err
		case *syntax.Insert, *syntax.Update, *syntax.Delete:
			_, err := x.writer(x.binder()).Plan(statement)
			return err
		default:
			return nil
		}
	})
	if parsed.Parameters > 0 && !bind.IsFaultOfText(err) {
		err = nil // it may come of the NULLs that stand in for the parameters
	}
	return prepared, err
}

func (x *execution) prepareNamed(statement *syntax.Prepare) error {
	name := strings.ToLower(statement.Name)
	delete(x.prepared, name)
	if limit := x.engine.system.Global("max_prepared_stmt_count").Value.Int; int64(len(x.prepared)) >= limit {
		return sqlerr.New(sqlerr.TooManyStatements, "Too many prepared statements: max_prepared_stmt_count is %d", limit)
	}
	text, err := x.evaluateOne(statement.Text)
	if err != nil {
		return err
	}
	parsed, err := x.parse(value.Format(text.Value, text.Type), false)
	if err != nil {
		return err
	}
	switch parsed.Statement.(type) {
	case *syntax.Prepare, *syntax.Execute, *syntax.Deallocate:
		return sqlerr.Unsupported("preparing PREPARE, EXECUTE or DEALLOCATE")
	}
	if _, err := x.prepare(parsed); err != nil {
		return err
	}
	x.prepared[name], x.outcome.Info = parsed, "Statement prepared"
	return nil
}

func (x *execution) evaluateOne(e syntax.Expr) (value.Typed, error) {
	row, err := x.evaluate(&syntax.Query{Body: &syntax.Select{Items: []syntax.Item{{Expr: e}}}})
	if err != nil {
		return value.Typed{}, err
	}
	return row[0], nil
}

func (x *execution) preparedNamed(name, command string) (syntax.Parsed, error) {
	parsed, ok := x.prepared[strings.ToLower(name)]
	if !ok {
		return parsed, sqlerr.New(sqlerr.UnknownStatement, "Unknown prepared statement handler (%s) given to %s", name, command)
	}
	return parsed, nil
}

func (x *execution) executeNamed(statement *syntax.Execute) error {
	parsed, err := x.preparedNamed(statement.Name, "EXECUTE")
	if err != nil {
		return err
	}
	if len(statement.Using) != parsed.Parameters {
		return sqlerr.New(sqlerr.WrongArguments, "Incorrect arguments to EXECUTE")
	}
	for _, name := range statement.Using {
		parameter, err := environment{x}.Variable(&syntax.Variable{Name: name})
		if err != nil {
			return err
		}
		x.parameters = append(x.parameters, parameter)
	}
	return x.runParsed(parsed)
}

func (x *execution) deallocate(statement *syntax.Deallocate) error {
	_, err := x.preparedNamed(statement.Name, "DEALLOCATE PREPARE")
	delete(x.prepared, strings.ToLower(statement.Name))
	return err
}
