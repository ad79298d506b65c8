package system

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"bourse/catalog"
	"bourse/plan/collation"
	"bourse/secret"
	"bourse/sqlerr"
)

func (s show) createDatabase() (*Result, error) {
	guard := pick(s.accept("IF NOT EXISTS"), "/*!32312 IF NOT EXISTS*/ ", "")
	d, err := s.session.database(s.world, s.name())
	if err != nil {
		return nil, err
	}
	c := orDefault(d.Collation)
	sql := fmt.Sprintf("CREATE DATABASE %s%s /*!40100 DEFAULT CHARACTER SET %s%s */ /*!80016 DEFAULT ENCRYPTION='N' */",
		guard, s.session.quoter().name(d.Name), c.Charset(), pick(needsNaming(c), " COLLATE "+string(c), ""))
	sql += pick(d.Connection != "", " ENGINE=HBASE CONNECTION="+quoteText(d.Connection), "")
	return newResult("Database:64!,Create Database:text!", texts(d.Name, sql)), s.finish()
}

// needsNaming reports whether MySQL writes a collation after its character set. That of utf8mb4 changed in 8.0.
func needsNaming(c collation.Name) bool { return !isPrimary(c) || c == collation.Default }

func (s show) createTable() (*Result, error) {
	t, err := s.table()
	if err != nil {
		return nil, err
	}
	if t.Kind == catalog.View {
		return s.definition(t)
	}
	recipe, err := s.world.Recipe(t.Table)
	if err != nil {
		return nil, err
	}
	// MySQL takes any JSON in this option, so the dump of a table loads there too.
	sql := t.createTable() + pick(recipe != "", " SECONDARY_ENGINE_ATTRIBUTE="+quoteText(recipe), "")
	return newResult("Table:64!,Create Table:text!", texts(t.Name, sql)), s.finish()
}

// definitionNouns names the kinds of table that a query defines.
var definitionNouns = map[catalog.Kind]string{catalog.View: "View", catalog.Materialized: "Materialized View", catalog.Cube: "Cube"}

func showNamesOf(kind catalog.Kind) func(show) (*Result, error) {
	return func(s show) (*Result, error) {
		d, err := s.database()
		if err != nil {
			return nil, err
		}
		result := newResult("Name:64!")
		for _, t := range s.session.tablesIn(s.world, d.Name) {
			if t.Kind == kind {
				result.Rows = append(result.Rows, texts(t.Name))
			}
		}
		return s.filterNames(result)
	}
}

func showDefinition(kind catalog.Kind) func(show) (*Result, error) {
	return func(s show) (*Result, error) {
		t, err := s.table()
		if err != nil {
			return nil, err
		}
		if t.Kind != kind {
			return nil, sqlerr.New(sqlerr.WrongObjectKind, "'%s' is not a %s", t.Label(), strings.ToUpper(definitionNouns[kind]))
		}
		return s.definition(t)
	}
}

func (s show) definition(t subject) (*Result, error) {
	if err := t.mayShowDefinition(); err != nil {
		return nil, err
	}
	sql, err := t.createDefinition()
	if err != nil {
		return nil, err
	}
	noun := definitionNouns[t.Kind]
	fields := fmt.Sprintf("%s:64!,Create %[1]s:text!,character_set_client:32!,collation_connection:32!", noun)
	return newResult(fields, texts(t.Name, sql, collation.Default.Charset(), string(collation.Default))), s.finish()
}

func (t subject) createDefinition() (string, error) {
	q, d := t.session.quoter(), t.Definition
	name := q.relative(t.world.Database, t.Database, t.Name)
	switch t.Kind {
	case catalog.Cube:
		return fmt.Sprintf("CREATE CUBE %s %s", name, d.Text), nil
	case catalog.Materialized:
		return fmt.Sprintf("CREATE MATERIALIZED VIEW %s%s AS %s", name, pick(t.IsPeriodic(), " REFRESH EVERY "+quoteText(d.Every), ""), d.Text), nil
	default:
		recipe, err := t.world.Recipe(t.Table)
		columns := mapped(t.Visible(), func(c catalog.Column) string { return q.name(c.Name) })
		return fmt.Sprintf("CREATE ALGORITHM=UNDEFINED DEFINER=%s SQL SECURITY %s VIEW %s (%s) AS %s",
			q.account(d.Definer), security(d), name, strings.Join(columns, ","), pick(recipe != "", "DEFINITION "+quoteText(recipe), d.Text)), err
	}
}

// createSource takes EVENT, as managing most sources does.
func (s show) createSource() (*Result, error) {
	database, name, err := s.managedName()
	if err != nil {
		return nil, err
	}
	f := s.world.Catalog.Feed(database, name)
	if f == nil {
		return nil, sqlerr.New(sqlerr.DoesNotExist, "SOURCE %s.%s does not exist", database, name)
	}
	q, into := s.session.quoter(), s.world.Catalog.TableByID(f.Into)
	options := mapped(slices.Sorted(maps.Keys(f.Options)), func(key string) string { return key + "=" + quoteText(secret.Mask(key, f.Options[key])) })
	sql := fmt.Sprintf("CREATE SOURCE %s INTO %s FROM %s WITH (%s)", q.relative(s.world.Database, f.Database, f.Name),
		q.relative(s.world.Database, into.Database, into.Name), strings.ToUpper(f.Kind), strings.Join(options, ", "))
	return newResult("Source:64!,Create Source:text!", texts(f.Name, sql)), s.finish()
}
