package system

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"bourse/catalog"
	"bourse/secret"
	"bourse/sqlerr"
)

// QuoteName quotes a name in a way that every SQL mode reads.
func QuoteName(name string) string { return backticks.name(name) }

// showOutlets lists the alerts, crosschecks or sinks of a database.
func showOutlets(role string) func(show) (*Result, error) {
	return func(s show) (*Result, error) {
		d, err := s.database()
		if err != nil {
			return nil, err
		}
		result := newResult("Name:64!,Definer:288!")
		for _, t := range s.world.Catalog.Outlets(role) {
			visible := s.session.system.Sees(s.session.account, t.Database, t.Name)
			if t.IsHidden() {
				visible = s.session.require(Event, t.Database, "") == nil
			}
			if definer := t.Outlet.Query.Definer; visible && strings.EqualFold(t.Database, d.Name) {
				result.Rows = append(result.Rows, texts(t.Name, definer.User+"@"+definer.Host))
			}
		}
		slices.SortFunc(result.Rows, func(a, b row) int { return strings.Compare(a[0].Text, b[0].Text) })
		return s.filter(result)
	}
}

// showCreateOutlet takes the noun of an outlet as a label spells it.
func showCreateOutlet(noun string) func(show) (*Result, error) {
	return func(s show) (*Result, error) {
		role := strings.ToLower(noun)
		t, err := s.outlet(role)
		if err != nil {
			return nil, err
		}
		name := func(id int64) string {
			if t := s.world.Catalog.TableByID(id); t != nil {
				return s.session.quoter().relative(s.world.Database, t.Database, t.Name)
			}
			return "(dropped)"
		}
		o := t.Outlet
		words := []string{"CREATE", strings.ToUpper(role), name(t.ID), o.Text}
		if role == catalog.Sink {
			if words[3] = "FROM " + name(o.From) + " INTO " + strings.ToUpper(o.Target); o.Into != 0 {
				words = append(words, name(o.Into))
			}
		}
		if len(o.Options) > 0 {
			options := mapped(slices.Sorted(maps.Keys(o.Options)), func(key string) string { return key + "=" + quoteText(secret.Mask(key, o.Options[key])) })
			words = slices.Insert(words, pick(role == catalog.Alert, 3, len(words)), "WITH ("+strings.Join(options, ", ")+")")
		}
		return newResult(fmt.Sprintf("%s:64!,Create %[1]s:text!", noun), texts(t.Name, strings.Join(words, " "))), s.finish()
	}
}

func (s show) outlet(role string) (*catalog.Table, error) {
	database, name := s.qualifiedName()
	database, err := s.world.orCurrent(database)
	if err != nil {
		return nil, err
	}
	t, err := s.world.Catalog.Table(database, name), s.session.require(ShowView, database, name)
	if role == catalog.Sink {
		t, err = s.world.Catalog.Sink(database, name), s.session.require(Event, database, "")
	}
	if err == nil && (t == nil || t.Role != role) {
		err = sqlerr.New(sqlerr.DoesNotExist, "%s %s.%s does not exist", strings.ToUpper(role), database, name)
	}
	return t, err
}
