package define

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"bourse/catalog"
	"bourse/plan/value"
	"bourse/query/bind"
	"bourse/query/syntax"
	"bourse/query/system"
	"bourse/sqlerr"
)

func (d *Definer) createEndpoint(ctx context.Context, s *syntax.CreateEndpoint) error {
	privilege := system.CreateView
	if s.OrReplace {
		privilege |= system.Drop
	}
	name, old, err := d.lockEndpoint(ctx, s.Name, privilege)
	switch {
	case err != nil:
		return err
	case old != nil && !s.OrReplace:
		return d.excuse(sqlerr.New(sqlerr.TableExists, "Endpoint '%s' already exists", name), sqlerr.TableExists, s.IfNotExists)
	}
	endpoint := &catalog.Endpoint{Name: name.Name, Comment: s.Comment, Created: d.Binder.Builtins.Now.UTC(), Definition: &catalog.Definition{
		Text: s.Text, Database: cmp.Or(d.Binder.Database, name.Database), SQLMode: d.Settings.SQLMode, Definer: d.Binder.Account,
	}}
	read, err := BindEndpoint(d.Binder, endpoint, nil)
	if err := cmp.Or(checkName(name.Name, "endpoint", sqlerr.BadTableName), err); err != nil {
		return err
	}
	endpoint.Definition.Remember(read)
	return d.replaceEndpoint(ctx, name.Database, old, endpoint)
}

func (d *Definer) dropEndpoint(ctx context.Context, s *syntax.DropEndpoint) error {
	name, old, err := d.lockEndpoint(ctx, s.Name, system.Drop)
	switch {
	case err != nil:
		return d.excuse(err, sqlerr.UnknownDatabase, s.IfExists)
	case old == nil:
		return d.excuse(system.NoSuchEndpoint(name), sqlerr.DoesNotExist, s.IfExists)
	default:
		return d.replaceEndpoint(ctx, name.Database, old, nil)
	}
}

// lockEndpoint locks the database that keeps an endpoint, and returns the endpoint if there is one.
func (d *Definer) lockEndpoint(ctx context.Context, written syntax.ObjectName, privilege system.Privilege) (catalog.EndpointName, *catalog.Endpoint, error) {
	database, err := d.permitted(syntax.ObjectName{Database: written.Database}, privilege)
	if err == nil {
		err = d.lockNames(ctx, nil, database.Database)
	}
	name := catalog.EndpointName{Database: database.Database, Name: written.Name}
	return name, d.Statement.Catalog().Endpoint(name), err
}

// replaceEndpoint takes nil for an old or a new endpoint that there is not.
func (d *Definer) replaceEndpoint(ctx context.Context, databaseName string, old, endpoint *catalog.Endpoint) error {
	database := *d.Statement.Catalog().Database(databaseName)
	database.Endpoints = slices.DeleteFunc(append(slices.Clone(database.Endpoints), endpoint), func(e *catalog.Endpoint) bool { return e == old || e == nil })
	slices.SortFunc(database.Endpoints, func(a, b *catalog.Endpoint) int { return cmp.Compare(a.Name, b.Name) })
	return d.Statement.PutDatabase(ctx, &database)
}

// BindEndpoint checks an endpoint's query under its creator's privileges, and notes its parameters in it. Without
// values, NULLs stand in for them.
func BindEndpoint(binder *bind.Binder, endpoint *catalog.Endpoint, values []value.Typed) (read []*catalog.Table, _ error) {
	mode := syntax.ModeOf(endpoint.Definition.SQLMode)
	marked := syntax.Positional(endpoint.Definition.Text, mode)
	query, err := syntax.ParseReadOnly(marked.Text, mode)
	if err != nil {
		return nil, err
	}
	binder = binder.ForDefinition(endpoint.Definition)
	binder.Parameters, binder.Trace = values, &bind.Trace{Parameters: map[int]value.Type{}}
	_, err = binder.Query(query)
	if err != nil && (len(marked.Marks) == 0 || bind.IsFaultOfText(err)) {
		return nil, err
	}
	endpoint.Provisional, endpoint.Parameters = err != nil, nil
	for position, name := range marked.Marks {
		at := slices.IndexFunc(endpoint.Parameters, func(p catalog.EndpointParameter) bool { return strings.EqualFold(p.Name, name) })
		if at < 0 {
			at, endpoint.Parameters = len(endpoint.Parameters), append(endpoint.Parameters, catalog.EndpointParameter{Name: name})
		}
		if t, known := binder.Trace.Parameters[position]; known && endpoint.Parameters[at].Kind == "" {
			endpoint.Parameters[at].Kind = parameterKind(t)
		}
	}
	return binder.Trace.Tables, nil
}

func parameterKind(t value.Type) string {
	switch {
	case t.IsText():
		return catalog.TextParameter
	case t.IsNumber():
		return catalog.NumberParameter
	case t.Kind == value.Time:
		return catalog.TimeParameter
	case t.Kind == value.Date, t.Kind == value.DateTime, t.Kind == value.Timestamp:
		return catalog.DateParameter
	default:
		return ""
	}
}
