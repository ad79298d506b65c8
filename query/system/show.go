package system

import (
	"fmt"
	"slices"
	"strings"

	"bourse/catalog"
	"bourse/sqlerr"
)

// show is a SHOW statement, after the words that may come before its subject.
type show struct {
	*statement
	full  bool
	scope Scope
}

// shows lists the subjects, with | between the spellings of one.
var shows = []struct {
	phrases string
	run     func(show) (*Result, error)
}{
	{"DATABASES|SCHEMAS", show.databases},
	{"TABLES", show.tables},
	{"TABLE STATUS", show.tableStatus},
	{"COLUMNS|FIELDS", show.columns},
	{"INDEX|INDEXES|KEYS", show.indexes},
	{"MATERIALIZED VIEWS", showNamesOf(catalog.Materialized)},
	{"CUBES", showNamesOf(catalog.Cube)},
	{"SOURCES", show.sources},
	{"CREATE DATABASE|CREATE SCHEMA", show.createDatabase},
	{"CREATE TABLE", show.createTable},
	{"CREATE VIEW", showDefinition(catalog.View)},
	{"CREATE MATERIALIZED VIEW", showDefinition(catalog.Materialized)},
	{"CREATE CUBE", showDefinition(catalog.Cube)},
	{"CREATE SOURCE", show.createSource},
	{"ALERTS", showOutlets(catalog.Alert)},
	{"CROSSCHECKS", showOutlets(catalog.Crosscheck)},
	{"SINKS", showOutlets(catalog.Sink)},
	{"MAPPINGS", show.mappings},
	{"CREATE MAPPING", show.createMapping},
	{"CREATE ALERT", showCreateOutlet("Alert")},
	{"CREATE CROSSCHECK", showCreateOutlet("Crosscheck")},
	{"CREATE SINK", showCreateOutlet("Sink")},
	{"ONTOLOGIES", show.ontologies},
	{"CREATE ONTOLOGY", show.createOntology},
	{"POSTING RULES", show.postingRules},
	{"CREATE POSTING RULE", show.createPostingRule},
	{"CLOSED PERIODS|PERIODS", show.closedPeriods},
	{"ENDPOINTS", show.endpoints},
	{"CREATE ENDPOINT", show.createEndpoint},
	{"TOKENS", show.apiTokens},
	{"CREATE USER", show.userDefinition},
	{"GRANTS", show.grants},
	{"PRIVILEGES", show.privileges},
	{"VARIABLES", func(s show) (*Result, error) { return s.pairs(variableRows(s.scope)) }},
	{"STATUS", func(s show) (*Result, error) { return s.pairs(statusRows) }},
	{"PROCESSLIST", show.processes},
	{"WARNINGS", func(s show) (*Result, error) { return s.warnings(s.world.Warnings) }},
	{"ERRORS", func(s show) (*Result, error) { return s.warnings(errorsAmong(s.world.Warnings)) }},
	{"COUNT ( * ) WARNINGS", func(s show) (*Result, error) { return s.count("warning_count", s.world.Warnings) }},
	{"COUNT ( * ) ERRORS", func(s show) (*Result, error) { return s.count("error_count", errorsAmong(s.world.Warnings)) }},
	{"CHARACTER SET|CHAR SET|CHARSET", showRows("CHARACTER_SETS", charsetRows,
		"Charset=CHARACTER_SET_NAME,Description,Default collation=DEFAULT_COLLATE_NAME,Maxlen")},
	{"COLLATION", showRows("COLLATIONS", collationRows,
		"Collation=COLLATION_NAME,Charset=CHARACTER_SET_NAME,Id,Default=IS_DEFAULT,Compiled=IS_COMPILED,Sortlen,Pad_attribute")},
	{"ENGINES|STORAGE ENGINES", showRows("ENGINES", engineRows, "Engine,Support,Comment,Transactions,XA,Savepoints")},
	{"PLUGINS", showRows("PLUGINS", pluginRows,
		"Name=PLUGIN_NAME,Status=PLUGIN_STATUS,Type=PLUGIN_TYPE,Library=PLUGIN_LIBRARY,License=PLUGIN_LICENSE")},

	{"TRIGGERS", showNoneIn("Trigger,Event,Table,Statement:text,Timing,Created:datetime,sql_mode,Definer," + routineCharsets)},
	{"EVENTS", show.events},
	{"PROCEDURE STATUS|FUNCTION STATUS", showNone("Db,Name,Type,Language,Definer,Modified:datetime,Created:datetime," +
		"Security_type,Comment:text," + routineCharsets)},
	{"OPEN TABLES", show.openTables},
	{"PROFILES", showNone("Query_ID:uint,Duration:double,Query:text")},
	{"PROFILE", showNone("Status,Duration:double")},
	{"ENGINE INNODB STATUS|ENGINE INNODB MUTEX|ENGINE HBASE STATUS", showNone("Type,Name,Status:text")},
	{"BINARY LOG STATUS|MASTER STATUS", showNone("File,Position:ubigint,Binlog_Do_DB,Binlog_Ignore_DB,Executed_Gtid_Set")},
	{"REPLICAS|SLAVE HOSTS", showNone("Server_Id:uint,Host,Port:uint,Source_Id:uint,Replica_UUID")},
	{"REPLICA STATUS|SLAVE STATUS", showNone("Replica_IO_State,Source_Host,Source_User,Source_Port:uint," +
		"Replica_IO_Running,Replica_SQL_Running,Seconds_Behind_Source:ubigint")},
	{"BINARY LOGS|MASTER LOGS|BINLOG EVENTS", func(show) (*Result, error) {
		return nil, sqlerr.New(sqlerr.NoBinaryLog, "Bourse keeps no binary log")
	}},
	{"CREATE PROCEDURE", showMissing(sqlerr.DoesNotExist, "PROCEDURE")},
	{"CREATE FUNCTION", showMissing(sqlerr.DoesNotExist, "FUNCTION")},
	{"CREATE TRIGGER", showMissing(sqlerr.NoSuchTrigger, "Trigger")},
	{"CREATE EVENT", show.createEvent},
}

const routineCharsets = "character_set_client,collation_connection,Database Collation"

func (st *statement) show() (*Result, error) {
	st.accept("EXTENDED")
	s := show{statement: st, full: st.accept("FULL"), scope: SessionScope}
	if st.accept("GLOBAL") {
		s.scope = GlobalScope
	} else {
		st.accept("SESSION", "LOCAL")
	}
	for _, form := range shows {
		if st.accept(strings.Split(form.phrases, "|")...) {
			result, err := form.run(s)
			if st.err != nil {
				return nil, st.err
			}
			return result, err
		}
	}
	st.expected("what to show")
	return nil, st.err
}

// filter reads the LIKE that may end a SHOW. It looks at the first column.
func (s show) filter(result *Result) (*Result, error) {
	if s.accept("LIKE") {
		result.keepLike(s.quoted())
	}
	return result, s.finish()
}

// filterNames is filter for a list of names, whose label repeats the pattern.
func (s show) filterNames(result *Result) (*Result, error) {
	if start := s.at; s.accept("LIKE") {
		result.Fields[0].Name += " (" + s.quoted() + ")"
		s.at = start
	}
	return s.filter(result)
}

func showRows(table string, rows func() []row, columns string) func(show) (*Result, error) {
	return func(s show) (*Result, error) { return s.filter(project(table, rows(), columns)) }
}

// showNone lists things of a kind that Bourse never has.
func showNone(fields string) func(show) (*Result, error) {
	return func(s show) (*Result, error) { return s.filter(newResult(fields)) }
}

func showNoneIn(fields string) func(show) (*Result, error) {
	return func(s show) (*Result, error) {
		if _, err := s.database(); err != nil {
			return nil, err
		}
		return s.filter(newResult(fields))
	}
}

func showMissing(code sqlerr.Code, kind string) func(show) (*Result, error) {
	return func(s show) (*Result, error) {
		_, name := s.qualifiedName()
		return nil, sqlerr.New(code, "%s %s does not exist", kind, name)
	}
}

func (s show) openTables() (*Result, error) {
	s.from("")
	return s.filter(newResult("Database,Table,In_use:bigint,Name_locked:bigint"))
}

func (s show) pairs(produce producer) (*Result, error) {
	return s.filter(newResult("Variable_name:64!,Value:1024", produce(s.session, s.world)...))
}

func (s show) processes() (*Result, error) {
	result := project("PROCESSLIST", s.session.processRows(s.world), "Id,User,Host,db,Command,Time,State,Info")
	for _, r := range pick(s.full, nil, result.Rows) {
		info := &r[len(r)-1]
		info.Text = fmt.Sprintf("%.100s", info.Text)
	}
	return result, s.finish()
}

func (s show) warnings(list []Warning) (*Result, error) {
	if s.accept("LIMIT") {
		skip, count := 0, s.number()
		if s.accept(",") {
			skip, count = count, s.number()
		} else if s.accept("OFFSET") {
			skip = s.number()
		}
		list = list[min(skip, len(list)):]
		list = list[:min(count, len(list))]
	}
	rows := mapped(list, func(w Warning) row {
		return row{text(w.Level), number(w.Code), text(strings.ToValidUTF8(w.Message, "?"))}
	})
	return newResult("Level:7!,Code:uint!,Message:512!", rows...), s.finish()
}

func (s show) count(variable string, list []Warning) (*Result, error) {
	return newResult("@@session."+variable+":ubigint", row{number(len(list))}), s.finish()
}

func errorsAmong(list []Warning) []Warning {
	return slices.DeleteFunc(slices.Clone(list), func(w Warning) bool { return w.Level != "Error" })
}
