package system

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"bourse/catalog"
	"bourse/plan/value"
	"bourse/storage"
)

const (
	informationSchema = "information_schema"
	mysqlSchema       = "mysql"
	performanceSchema = "performance_schema"

	// systemView is the kind of every table in the system databases.
	systemView catalog.Kind = "system"
)

var systemDatabases = []*catalog.Database{
	{Name: informationSchema, Collation: systemCollation},
	{Name: mysqlSchema, Collation: systemCollation},
	{Name: performanceSchema, Collation: systemCollation},
}

// IsSystemDatabase reports whether a database is one whose tables come from Session.Table.
func IsSystemDatabase(name string) bool { return systemDatabase(name) != nil }

func systemDatabase(name string) *catalog.Database {
	if i := slices.IndexFunc(systemDatabases, func(d *catalog.Database) bool { return strings.EqualFold(d.Name, name) }); i >= 0 {
		return systemDatabases[i]
	}
	return nil
}

//go:embed tables.txt
var tableDefinitions string

// systemTables describes the tables of the system databases.
var systemTables = sync.OnceValue(func() *catalog.Snapshot {
	tables := catalog.NewSnapshot()
	for i, paragraph := range strings.Split(tableDefinitions, "\n\n")[1:] {
		words := strings.Fields(paragraph)
		t := &catalog.Table{ID: int64(i + 1), Kind: systemView, Collation: systemCollation}
		t.Database, t.Name, _ = strings.Cut(words[0], ".")
		for _, f := range mapped(words[1:], field) {
			t.Columns = append(t.Columns, catalog.Column{Name: f.Name, Type: f.Type, NotNull: f.NotNull})
		}
		tables.PutTable(t)
	}
	return tables
})

// producer computes the rows of a system table, as one account may see them.
type producer func(*Session, World) []row

// producers leaves out the tables about things that Bourse lacks, which are empty.
var producers = map[string]producer{
	"information_schema.ADMINISTRABLE_ROLE_AUTHORIZATIONS":     (*Session).administrableRoleRows,
	"information_schema.APPLICABLE_ROLES":                      (*Session).applicableRoleRows,
	"information_schema.CHARACTER_SETS":                        constant(charsetRows),
	"information_schema.CHECK_CONSTRAINTS":                     perTable(checkRows),
	"information_schema.COLLATIONS":                            constant(collationRows),
	"information_schema.COLLATION_CHARACTER_SET_APPLICABILITY": constant(applicabilityRows),
	"information_schema.COLUMNS":                               perTable(columnRows),
	"information_schema.COLUMNS_EXTENSIONS":                    perTable(columnExtensionRows),
	"information_schema.ENABLED_ROLES":                         (*Session).enabledRoleRows,
	"information_schema.ENGINES":                               constant(engineRows),
	"information_schema.EVENTS":                                (*Session).eventRows,
	"information_schema.KEYWORDS":                              constant(keywordRows),
	"information_schema.KEY_COLUMN_USAGE":                      perTable(keyColumnRows),
	"information_schema.PARTITIONS":                            perTable(partitionRows),
	"information_schema.PLUGINS":                               constant(pluginRows),
	"information_schema.PROCESSLIST":                           (*Session).processRows,
	"information_schema.SCHEMATA":                              (*Session).schemaRows,
	"information_schema.SCHEMATA_EXTENSIONS":                   (*Session).schemaExtensionRows,
	"information_schema.SCHEMA_PRIVILEGES":                     privilegeRows(databasePrivileges),
	"information_schema.STATISTICS":                            perTable(indexRows),
	"information_schema.TABLES":                                perTable(tableRows),
	"information_schema.TABLES_EXTENSIONS":                     perTable(tableExtensionRows),
	"information_schema.TABLE_CONSTRAINTS":                     perTable(constraintRows),
	"information_schema.TABLE_PRIVILEGES":                      privilegeRows(tablePrivileges),
	"information_schema.USER_ATTRIBUTES":                       (*Session).userAttributeRows,
	"information_schema.USER_PRIVILEGES":                       privilegeRows(globalPrivileges),
	"information_schema.VIEWS":                                 perTable(viewRows),
	"mysql.db":                                                 perAccount(databaseGrantRows),
	"mysql.role_edges":                                         perAccount(roleEdgeRows),
	"mysql.tables_priv":                                        perAccount(tableGrantRows),
	"mysql.user":                                               perAccount(userRows),
	"performance_schema.global_status":                         statusRows,
	"performance_schema.global_variables":                      variableRows(GlobalScope),
	"performance_schema.session_status":                        statusRows,
	"performance_schema.session_variables":                     variableRows(SessionScope),
}

// Table returns a table of a system database. Its rows are computed when asked for, and depend on the account's
// privileges. Reading the database mysql takes SELECT, which the caller checks: a view may lend its definer's.
func (s *Session) Table(world World, database, name string) (fields []storage.Field, rows func() ([][]value.Value, error), err error) {
	t, err := world.findTable(database, name)
	if err != nil {
		return nil, nil, err
	}
	return t.Fields(), func() ([][]value.Value, error) {
		if produce := producers[t.Label()]; produce != nil {
			return produce(s, world), nil
		}
		return nil, nil
	}, nil
}

func constant(rows func() []row) producer { return func(*Session, World) []row { return rows() } }

// subject is a table, with all that is needed to describe it to an account.
type subject struct {
	*catalog.Table
	session *Session
	world   World
}

func perTable(rowsOf func(subject) []row) producer {
	return func(s *Session, w World) []row {
		var rows []row
		for _, d := range s.databases(w) {
			for _, t := range s.tablesIn(w, d.Name) {
				rows = append(rows, rowsOf(subject{t, s, w})...)
			}
		}
		return rows
	}
}

func perAccount(rowsOf func(*account) []row) producer {
	return func(s *Session, _ World) []row {
		return slices.Concat(mapped(s.system.accounts.Load().List, rowsOf)...)
	}
}

// IsView reports whether MySQL has a system table as a view. Most of information_schema is.
func IsView(database, name string) bool {
	name = strings.ToLower(name)
	return strings.EqualFold(database, informationSchema) && !strings.HasSuffix(name, "_privileges") &&
		!slices.Contains([]string{"processlist", "engines", "plugins"}, name)
}
