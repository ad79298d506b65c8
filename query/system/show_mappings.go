package system

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"bourse/catalog"
	"bourse/sqlerr"
)

func (s show) target(mapping *catalog.Table) string {
	return mapping.Outlet.Mapping.System + "-" + s.world.Catalog.TableByID(mapping.Outlet.Into).Dataset
}

func (s show) mappings() (*Result, error) {
	d, err := s.database()
	if err != nil {
		return nil, err
	}
	result := newResult("Name:64!,Target:255!,Definer:288!")
	if s.session.require(Select, d.Name, "") == nil || s.session.require(ShowView, d.Name, "") == nil {
		for _, t := range s.world.Catalog.MappingsIn(d.Name) {
			definer := t.Outlet.Query.Definer
			result.Rows = append(result.Rows, texts(t.Name, s.target(t), definer.User+"@"+definer.Host))
		}
	}
	slices.SortFunc(result.Rows, func(a, b row) int { return strings.Compare(a[0].Text, b[0].Text) })
	return s.filter(result)
}

func (s show) createMapping() (*Result, error) {
	database, name := s.qualifiedName()
	database, err := s.world.orCurrent(database)
	if err != nil {
		return nil, err
	}
	if err := s.session.require(ShowView, database, ""); err != nil {
		return nil, err
	}
	t := s.world.Catalog.Mapping(database, name)
	if t == nil {
		return nil, sqlerr.New(sqlerr.DoesNotExist, "MAPPING %s.%s does not exist", database, name)
	}
	m, options := t.Outlet.Mapping, t.Outlet.Options
	text := "CREATE MAPPING " + s.session.quoter().relative(s.world.Database, t.Database, t.Name) + " FROM " + m.From
	if m.Where != "" {
		text += " WHERE " + m.Where
	}
	if text += " TO " + quoteText(s.target(t)); !m.Implied {
		text += " KEY (" + strings.Join(m.Keys, ", ") + ")"
	}
	columns := mapped(m.Columns, func(c catalog.MappedColumn) string { return strings.ToUpper(c.Name) + " = " + c.Expr })
	if text += " (" + strings.Join(columns, ", ") + ")"; len(options) > 0 {
		pairs := mapped(slices.Sorted(maps.Keys(options)), func(key string) string { return key + "=" + quoteText(options[key]) })
		text += fmt.Sprintf(" WITH (%s)", strings.Join(pairs, ", "))
	}
	return newResult("Mapping:64!,Create Mapping:text!", texts(t.Name, text)), s.finish()
}
