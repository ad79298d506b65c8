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
	if err := cmp.Or(checkName(name.Name, "endpoint", sqlerr.BadTableName), d.bindEndpoint(endpoint)); err != nil {
		return err
	}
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

// bindEndpoint checks an endpoint's query under its creator's privileges, and finds its parameters.
func (d *Definer) bindEndpoint(endpoint *catalog.Endpoint) error {
	mode := syntax.ModeOf(endpoint.Definition.SQLMode)
	marked := syntax.Positional(endpoint.Definition.Text, mode)
	query, err := syntax.ParseReadOnly(marked.Text, mode)
	if err != nil {
		return err
	}
	binder := d.Binder.ForDefinition(endpoint.Definition)
	binder.Trace = &bind.Trace{Parameters: map[int]value.Type{}}
	if _, err := binder.Query(query); err != nil && (len(marked.Marks) == 0 || bind.IsFaultOfText(err)) {
		return err
	}
	endpoint.Definition.Remember(binder.Trace.Tables)
	for position, name := range marked.Marks {
		at := slices.IndexFunc(endpoint.Parameters, func(p catalog.EndpointParameter) bool { return strings.EqualFold(p.Name, name) })
		if at < 0 {
			at, endpoint.Parameters = len(endpoint.Parameters), append(endpoint.Parameters, catalog.EndpointParameter{Name: name})
		}
		if t, known := binder.Trace.Parameters[position]; known && endpoint.Parameters[at].Kind == "" {
			endpoint.Parameters[at].Kind = parameterKind(t)
		}
	}
	return nil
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
