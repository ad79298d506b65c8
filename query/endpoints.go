package query

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"bourse/catalog"
	"bourse/plan/value"
	"bourse/query/bind"
	"bourse/query/define"
	"bourse/query/syntax"
	"bourse/query/system"
	"bourse/sqlerr"
)

// endpointCall is the endpoint that a statement stands for.
type endpointCall struct {
	name       catalog.EndpointName
	definition *catalog.Definition
}

// Endpoints returns those that an account may call, by name.
func (e *Engine) Endpoints(account catalog.Account) []system.VisibleEndpoint {
	visible := e.system.Endpoints(account, e.store.Catalog())
	return slices.DeleteFunc(visible, func(v system.VisibleEndpoint) bool { return !v.Callable })
}

// Endpoint returns one that an account may call, with its name as it was created.
func (e *Engine) Endpoint(account catalog.Account, name catalog.EndpointName) (catalog.EndpointName, *catalog.Endpoint, error) {
	snapshot := e.store.Catalog()
	switch endpoint := snapshot.Endpoint(name); {
	case !e.system.MayCall(account, name, endpoint):
		return name, nil, sqlerr.New(sqlerr.TableAccessDenied, "EXECUTE command denied to user '%s'@'%s' for endpoint '%s'", account.User, account.Host, name)
	case endpoint == nil:
		return name, nil, system.NoSuchEndpoint(name)
	default:
		return catalog.EndpointName{Database: snapshot.Database(name.Database).Name, Name: endpoint.Name}, endpoint, nil
	}
}

// CallEndpoint runs an endpoint's query with its creator's rights. Its use is charged to the session.
func (s *Session) CallEndpoint(ctx context.Context, name catalog.EndpointName, arguments map[string]value.Typed, maxRows int64, client Client) (Outcome, error) {
	name, endpoint, err := s.engine.Endpoint(s.login.Account, name)
	if err != nil {
		return Outcome{}, err
	}
	marked := syntax.Positional(endpoint.Definition.Text, syntax.ModeOf(endpoint.Definition.SQLMode))
	values, err := checkArguments(endpoint, arguments, marked.Marks)
	if err == nil && endpoint.Provisional {
		x, bound := &execution{Session: s, ctx: ctx, started: time.Now()}, *endpoint
		err = x.inStore(func() error {
			if _, err := define.BindEndpoint(x.binder(), &bound, values); err != nil {
				return err
			}
			values, err = checkArguments(&bound, arguments, marked.Marks)
			return err
		})
	}
	var outcome Outcome
	if err == nil {
		s.calling = &endpointCall{name, endpoint.Definition}
		defer func() { s.calling = nil }()
		request := Request{Text: marked.Text, Parameters: values, MaxRows: maxRows, Service: EndpointService(name.Database, name.Name)}
		outcome, _, err = s.Execute(ctx, request, client)
	}
	if bind.IsBrokenReference(err) {
		err = sqlerr.New(sqlerr.InvalidView, "The endpoint '%s' reads something that is gone, or that its creator may no longer read", name)
	}
	return outcome, err
}

// queryBinder binds the statement's own SELECT.
func (x *execution) queryBinder() *bind.Binder {
	if x.calling == nil {
		return x.binder()
	}
	binder := x.binder().ForDefinition(x.calling.definition)
	binder.Parameters = x.parameters
	return binder
}

// checkArguments returns the value of each mark in an endpoint's query.
func checkArguments(endpoint *catalog.Endpoint, arguments map[string]value.Typed, marks []string) (values []value.Typed, _ error) {
	checked := map[string]value.Typed{}
	for _, name := range slices.Sorted(maps.Keys(arguments)) {
		parameter := endpoint.Parameter(name)
		if _, repeated := checked[strings.ToLower(name)]; repeated {
			return nil, sqlerr.New(sqlerr.WrongArguments, "The parameter '%s' is given twice", name)
		} else if parameter == nil {
			return nil, sqlerr.New(sqlerr.WrongArguments, "The endpoint has no parameter '%.64s'; it takes (%s)", name, endpoint.Signature())
		}
		typed, fits := ofKind(arguments[name], parameter.Kind)
		if !fits {
			return nil, sqlerr.New(sqlerr.WrongArguments, "The parameter '%s' must be a %s, not '%s'", name, parameter.Kind, value.Excerpt(arguments[name].Value, arguments[name].Type))
		}
		checked[strings.ToLower(name)] = typed
	}
	for _, name := range marks {
		typed, given := checked[strings.ToLower(name)]
		if !given {
			return nil, sqlerr.New(sqlerr.WrongArguments, "The parameter '%s' is missing", name)
		}
		values = append(values, typed)
	}
	return values, nil
}

// ofKind keeps a text from meeting a number, which MySQL would compare as DOUBLEs, so that 0 equals every name.
func ofKind(given value.Typed, kind string) (_ value.Typed, fits bool) {
	if given.Value.Null || kind == "" {
		return given, true
	}
	text, loss := value.Format(given.Value, given.Type), value.None
	switch kind {
	case catalog.NumberParameter:
		if truth := slices.Index([]string{"false", "true"}, strings.ToLower(text)); truth >= 0 {
			return value.Typed{Value: value.OfInt(int64(truth)), Type: value.BigInt}, true
		}
		number, err := value.ParseNumber(text)
		return number, err == nil
	case catalog.DateParameter:
		_, loss = value.Convert(value.OfText(text), value.LongText, value.DateTimeType(value.MaxTimeScale))
	case catalog.TimeParameter:
		_, loss = value.ParseTime(text)
	}
	return TextArgument(text), loss == value.None || loss == value.Rounded
}

// TextArgument returns a text as a literal would have it.
func TextArgument(text string) value.Typed { return syntax.Text(text).Typed }

// forgetEndpoints revokes the grants and tokens of endpoints that are gone, so that no later one inherits them.
func (x *execution) forgetEndpoints(statement syntax.Definition) error {
	switch statement.(type) {
	case *syntax.CreateEndpoint, *syntax.DropEndpoint, *syntax.DropDatabase:
		return x.engine.system.ForgetEndpoints(x.engine.store.Catalog)
	default:
		return nil
	}
}

// changeOfEndpoint tells what DDL did to a database's endpoints.
func changeOfEndpoint(old, database *catalog.Database) schemaChange {
	if old == nil || database == nil {
		return schemaChange{}
	}
	only := func(in, other []*catalog.Endpoint) *catalog.Endpoint {
		if i := slices.IndexFunc(in, func(e *catalog.Endpoint) bool { return !slices.Contains(other, e) }); i >= 0 {
			return in[i]
		}
		return nil
	}
	gone, made := only(old.Endpoints, database.Endpoints), only(database.Endpoints, old.Endpoints)
	if known := cmp.Or(made, gone); known != nil {
		return schemaChange{database.Name, known.Name, "endpoint", actionOn(gone, made), ""}
	}
	return schemaChange{}
}

var endpointColumns = []catalog.Column{
	{Name: "database_name", Type: nameType}, {Name: "name", Type: nameType}, {Name: "path", Type: value.LongText},
	{Name: "parameters", Type: value.LongText}, {Name: "definer", Type: value.LongText}, {Name: "created_at", Type: momentType},
	{Name: "comment", Type: value.LongText}, {Name: "definition", Type: value.LongText},
}

func (x *execution) endpointRows() (rows [][]value.Value) {
	for _, e := range x.engine.system.Endpoints(x.login.Account, x.statement.Catalog()) {
		rows = append(rows, []value.Value{
			value.OfText(e.FullName.Database), value.OfText(e.Name), value.OfText(e.FullName.Path()), value.OfText(e.Signature()),
			value.OfText(ownerName(e.Definition.Definer)), momentOrNull(e.Created), textOrNull(e.Comment), textOrNull(e.Text),
		})
	}
	return rows
}
