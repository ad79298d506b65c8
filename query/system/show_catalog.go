package system

import (
	"slices"
	"strings"

	"bourse/catalog"
)

// from reads an optional FROM database.
func (st *statement) from(otherwise string) string {
	if st.accept("FROM", "IN") {
		return st.name()
	}
	return otherwise
}

func (st *statement) database() (*catalog.Database, error) {
	return st.session.database(st.world, st.from(""))
}

// table reads [database.]table [FROM database].
func (st *statement) table() (subject, error) {
	database, name := st.qualifiedName()
	t, err := st.session.table(st.world, st.from(database), name)
	return subject{t, st.session, st.world}, err
}

func (s show) databases() (*Result, error) {
	return s.filterNames(project("SCHEMATA", s.session.schemaRows(s.world), "Database=SCHEMA_NAME"))
}

func (s show) tables() (*Result, error) {
	d, err := s.database()
	if err != nil {
		return nil, err
	}
	result := newResult(pick(s.full, "Tables:64!,Table_type:11!", "Tables:64!"))
	result.Fields[0].Name = "Tables_in_" + d.Name
	for _, t := range s.session.tablesIn(s.world, d.Name) {
		result.Rows = append(result.Rows, texts(t.Name, tableType(t))[:len(result.Fields)])
	}
	return s.filterNames(result)
}

func (s show) tableStatus() (*Result, error) {
	d, err := s.database()
	if err != nil {
		return nil, err
	}
	tables := s.session.tablesIn(s.world, d.Name)
	if s.accept("LIKE") { // mysqldump asks once for each table, so count the rows of that one only.
		names := wildcards(s.quoted())
		tables = slices.DeleteFunc(tables, func(t *catalog.Table) bool { return !names.matches(t.Name) })
	}
	rows := mapped(tables, func(t *catalog.Table) row { return tableRows(subject{t, s.session, s.world})[0] })
	return s.filter(project("TABLES", rows, "Name=TABLE_NAME,Engine,Version,Row_format,Rows=TABLE_ROWS,Avg_row_length,"+
		"Data_length,Max_data_length,Index_length,Data_free,Auto_increment,Create_time,Update_time,Check_time,"+
		"Collation=TABLE_COLLATION,Checksum,Create_options,Comment=TABLE_COMMENT"))
}

const (
	shortColumns = "Field=COLUMN_NAME,Type=COLUMN_TYPE,Null=IS_NULLABLE,Key=COLUMN_KEY,Default=COLUMN_DEFAULT,Extra"
	fullColumns  = "Field=COLUMN_NAME,Type=COLUMN_TYPE,Collation=COLLATION_NAME,Null=IS_NULLABLE,Key=COLUMN_KEY," +
		"Default=COLUMN_DEFAULT,Extra,Privileges,Comment=COLUMN_COMMENT"
)

func (s show) columns() (*Result, error) {
	t, err := s.fromTable()
	if err != nil {
		return nil, err
	}
	return s.filter(project("COLUMNS", columnRows(t), pick(s.full, fullColumns, shortColumns)))
}

func (s show) indexes() (*Result, error) {
	t, err := s.fromTable()
	if err != nil {
		return nil, err
	}
	return s.filter(project("STATISTICS", indexRows(t), "Table=TABLE_NAME,Non_unique,Key_name=INDEX_NAME,Seq_in_index,"+
		"Column_name,Collation,Cardinality,Sub_part,Packed,Null=NULLABLE,Index_type,Comment,Index_comment,"+
		"Visible=IS_VISIBLE,Expression"))
}

func (s show) fromTable() (subject, error) {
	if !s.accept("FROM", "IN") {
		s.expected("FROM")
	}
	return s.table()
}

// describe runs DESCRIBE table [column], and leaves the EXPLAIN of a query to others.
func (st *statement) describe() (result *Result, handled bool, err error) {
	if st.before("SELECT", "WITH", "TABLE", "INSERT", "REPLACE", "UPDATE", "DELETE", "ANALYZE", "FOR") {
		return nil, false, nil
	}
	database, name := st.qualifiedName()
	like := "%"
	if !st.atEnd() {
		like = st.nameOrQuoted()
	}
	if st.finish() != nil {
		return nil, false, nil //nolint:nilerr // The caller's own syntax error is the better one.
	}
	t, err := st.session.table(st.world, database, name)
	if err != nil {
		return nil, true, err
	}
	result = project("COLUMNS", columnRows(subject{t, st.session, st.world}), shortColumns)
	result.keepLike(like)
	return result, true, nil
}

func (s show) sources() (*Result, error) {
	d, err := s.database()
	if err != nil {
		return nil, err
	}
	result := newResult("Name:64!,Table:129!,Kind:16!,Paused:3!,Definer:288!")
	for _, f := range s.world.Catalog.Feeds() {
		into := s.world.Catalog.TableByID(f.Into)
		if strings.EqualFold(f.Database, d.Name) && into != nil && s.session.system.Sees(s.session.account, into.Database, into.Name) {
			result.Rows = append(result.Rows, row{
				text(f.Name), text(into.Label()), text(strings.ToUpper(f.Kind)), yesNo(f.Paused), text(f.Definer.User + "@" + f.Definer.Host),
			})
		}
	}
	slices.SortFunc(result.Rows, func(a, b row) int { return strings.Compare(a[0].Text, b[0].Text) })
	return s.filter(result)
}
