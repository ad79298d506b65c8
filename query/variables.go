package query

import (
	"bourse/plan/value"
	"bourse/query/syntax"
	"bourse/query/system"
	"bourse/sqlerr"
)

var scopes = map[string]system.Scope{"": system.Default, "session": system.SessionScope, "global": system.GlobalScope}

func (e environment) Variable(v *syntax.Variable) (value.Typed, error) {
	if v.System {
		return e.system.Variable(scopes[v.Scope], v.Name)
	}
	if assigned, ok := e.variables[v.Name]; ok {
		return assigned, nil
	}
	return value.Typed{Value: value.NullValue}, nil
}

// assign sets a user variable, which holds a number or a string and no other type.
func (s *Session) assign(name string, v value.Typed) {
	t := v.Type
	switch {
	case t.Kind == value.Null, t.Kind == value.Decimal, t.Kind == value.Text, t.Kind == value.Binary:
	case t.IsFloat():
		t = value.DoubleType
	case t.IsNumber():
		t = value.Type{Kind: value.Int, Size: 8, Unsigned: t.IsUint64()}
	default:
		t = value.LongText
	}
	converted, _ := value.Convert(v.Value, v.Type, t)
	s.variables[name] = value.Typed{Value: converted, Type: t}
}

// set computes every value before it assigns any, and assigns none if one fails.
func (x *execution) set(statement *syntax.Set) error {
	computing := &syntax.Select{Items: []syntax.Item{{Expr: syntax.Null()}}}
	for _, setting := range statement.Settings {
		if setting.Value != nil {
			computing.Items = append(computing.Items, syntax.Item{Expr: setting.Value})
		}
	}
	row, err := x.evaluate(&syntax.Query{Body: computing})
	if err != nil {
		return err
	}
	restore, wasAutocommit := x.system.Checkpoint(), x.system.Settings().Autocommit
	assigned := map[string]value.Typed{}
	for _, setting := range statement.Settings {
		var v *value.Typed
		if setting.Value != nil {
			row = row[1:]
			v = &row[0]
		}
		if setting.Names == nil && !setting.Variable.System {
			assigned[setting.Variable.Name] = *v
		} else if err := x.setSystem(setting, v); err != nil {
			restore()
			return err
		}
	}
	for name, v := range assigned {
		x.assign(name, v)
	}
	if x.system.Settings().ForeignKeyChecks {
		if err := x.finishRestoring(); err != nil {
			return err
		}
	}
	if x.system.Settings().Autocommit && !wasAutocommit {
		return x.commit()
	}
	return nil
}

func (x *execution) setSystem(setting syntax.Setting, v *value.Typed) error {
	scope, known := scopes[setting.Variable.Scope]
	switch {
	case setting.Names != nil:
		return x.system.SetNames(setting.Names.Charset, setting.Names.Collation)
	case setting.NextTransaction:
		return x.characterizeNext(setting.Variable.Name, v.Value.Text)
	case !known:
		return sqlerr.Unsupported("SET PERSIST; put SET GLOBAL in the file that --init names")
	default:
		return x.system.SetVariable(scope, setting.Variable.Name, v)
	}
}
