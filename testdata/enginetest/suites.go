package main

import (
	"regexp"
	"slices"

	"github.com/dolthub/go-mysql-server/enginetest/queries"
	"github.com/dolthub/go-mysql-server/enginetest/scriptgen/setup"
)

type suite struct {
	name    string
	scripts []script
}

// script is a run of statements on a server that holds only the fixture.
type script struct {
	name    string
	fixture []setup.SetupScript
	steps   []step
}

type step struct {
	text       string
	isCase     bool
	newSession bool
}

func suites() []suite {
	simple := slices.Concat(setup.SimpleSetup...)
	joined := slices.Concat(setup.MytableData, setup.Pk_tablesData, setup.OthertableData, setup.NiltableData,
		setup.XyData, setup.FooData, setup.Comp_index_tablesData, setup.EmptytableData)
	inserted := slices.Concat(setup.MytableData, setup.Mytable_del_idxData, setup.KeylessData, setup.Keyless_idxData,
		setup.NiltableData, setup.TypestableData, setup.EmptytableData, setup.AutoincrementData, setup.OthertableData,
		setup.Othertable_del_idxData)
	updated := slices.Concat(setup.MytableData, setup.Mytable_del_idxData, setup.FloattableData, setup.NiltableData,
		setup.TypestableData, setup.Pk_tablesData, setup.OthertableData, setup.TabletestData)
	replaced := slices.Concat(setup.MytableData, setup.Mytable_del_idxData, setup.TypestableData)
	deleted := slices.Concat(setup.MytableData, setup.TabletestData)
	return []suite{
		{"queries", reads(simple, queries.QueryTests, queries.KeylessQueries)},
		{"functions", reads(simple, queries.FunctionQueryTests)},
		{"dates", append(reads(nil, queries.DateParseQueries), scripts(nil, queries.TimeQueryTests)...)},
		{"joins", append(reads(joined, queries.JoinQueryTests), scripts(nil, queries.JoinScriptTests, queries.SQLLogicJoinTests)...)},
		{"lateral joins", scripts(nil, queries.LateralJoinScriptTests)},
		{"subqueries", scripts(nil, queries.DerivedTableOuterScopeVisibilityQueries, queries.SQLLogicSubqueryTests)},
		{"column aliases", scripts(setup.MytableData, queries.ColumnAliasQueries)},
		{"order and group", scripts(nil, queries.OrderByGroupByScriptTests)},
		{"windows", scripts(nil, queries.WindowFunctionsScriptTests, queries.WindowRowFramesScriptTests,
			queries.WindowRangeFramesScriptTests, queries.NamedWindowsScriptTests)},
		{"ranges", append(reads(setup.Null_rangesData, queries.NullRangeTests),
			reads(slices.Concat(setup.ComplexIndexSetup...), queries.ComplexIndexQueries)...)},
		{"json", slices.Concat(scripts(setup.BlobData, queries.JsonScripts),
			reads(setup.Pk_tablesData, queries.JSONTableQueryTests), scripts(nil, queries.JSONTableScriptTests))},
		{"insert", append(writes(inserted, queries.InsertQueries), scripts(nil, queries.InsertScripts,
			queries.InsertDuplicateKeyKeyless, queries.InsertIgnoreScripts, queries.IgnoreWithDuplicateUniqueKeyKeylessScripts)...)},
		{"replace", writes(replaced, queries.ReplaceQueries)},
		{"update", append(writes(updated, queries.UpdateWriteQueryTests, queries.UpdateIgnoreTests),
			scripts(nil, queries.UpdateScriptTests, queries.UpdateIgnoreScripts, queries.OnUpdateExprScripts)...)},
		{"delete", writes(deleted, queries.DeleteTests, queries.DeleteJoinTests)},
		{"scripts", scripts(nil, queries.ScriptTests, queries.NumericErrorQueries)},
		{"views", scripts(nil, queries.ViewScripts)},
		{"collations", scripts(nil, queries.CharsetCollationEngineTests)},
		{"defaults and checks", scripts(nil, queries.ColumnDefaultTests, queries.GeneratedColumnTests,
			queries.ChecksOnInsertScripts, queries.ChecksOnUpdateScriptTests)},
		{"alter table", scripts(setup.Pk_tablesData, queries.AlterTableScripts)},
	}
}

// reads puts the queries in one script. One with bindings needs go-mysql-server's :name parameters, so MySQL refuses it.
func reads(fixture []setup.SetupScript, lists ...[]queries.QueryTest) []script {
	all := script{fixture: fixture}
	for _, test := range slices.Concat(lists...) {
		all.steps = append(all.steps, step{text: test.Query, isCase: true})
	}
	return []script{all}
}

func writes(fixture []setup.SetupScript, lists ...[]queries.WriteQueryTest) []script {
	var all []script
	for _, test := range slices.Concat(lists...) {
		steps := []step{{text: test.WriteQuery, isCase: true}, {text: test.SelectQuery, isCase: true}}
		all = append(all, script{name: test.WriteQuery, fixture: fixture, steps: steps})
	}
	return all
}

var outOfScope = regexp.MustCompile(`(?is)\bcreate\s+(definer\s*=\s*\S+\s+)?(trigger|procedure|function|event)\b|\bforeign\s+key\b|\breferences\s+\S+\s*\(`)

func scripts(fixture []setup.SetupScript, lists ...[]queries.ScriptTest) []script {
	var all []script
	for _, test := range slices.Concat(lists...) {
		s := script{name: test.Name, fixture: fixture}
		for _, text := range test.SetUpScript {
			s.steps = append(s.steps, step{text: text})
		}
		if len(test.Assertions) == 0 {
			s.steps = append(s.steps, step{text: test.Query, isCase: true})
		}
		for _, assertion := range test.Assertions {
			s.steps = append(s.steps, step{text: assertion.Query, isCase: true, newSession: assertion.NewSession})
		}
		if !slices.ContainsFunc(s.steps, func(s step) bool { return outOfScope.MatchString(s.text) }) {
			all = append(all, s)
		}
	}
	return all
}
