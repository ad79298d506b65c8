package system

import (
	"cmp"
	"math"
	"strings"
	"time"

	"bourse/plan/calendar"
	"bourse/plan/collation"
	"bourse/plan/value"
)

// Settings is the session variables that the server acts on. It never changes: a SET makes a new one.
type Settings struct {
	SQLMode  string
	Zone     *time.Location
	ZoneName string

	Autocommit, ReadOnly, ReadCommitted, SafeUpdates bool
	ForeignKeyChecks, UniqueChecks, UseRollups       bool
	UseResultCache                                   bool
	// SelectLimit is -1 if there is none.
	SelectLimit int64
	// MaxExecutionTime and IdleTransactionTimeout are 0 if there is no limit.
	MaxExecutionTime, LockWaitTimeout, IdleTimeout, WriteTimeout, IdleTransactionTimeout time.Duration

	LongQuerySeconds                float64
	DivPrecision, WeekFormat        int
	GroupConcatMaxLen, MaxRecursion int64
	// Collation is that of the connection, and so of literals.
	Collation collation.Name
	// ResultsCharset is empty if the client set it to NULL.
	ClientCharset, ResultsCharset string
	// Timestamp is zero unless SET timestamp has stopped the clock.
	Timestamp time.Time
}

// HasMode reports whether sql_mode includes a mode.
func (s *Settings) HasMode(name string) bool {
	for mode := range strings.SplitSeq(s.SQLMode, ",") {
		if strings.EqualFold(mode, name) {
			return true
		}
	}
	return false
}

// Settings returns the session's present settings.
func (s *Session) Settings() *Settings {
	if s.settings == nil {
		s.settings = s.values.settings()
	}
	return s.settings
}

// StatementTime returns how long a statement may run, or 0 for no limit. A session can only shorten the global value.
func (s *Session) StatementTime() time.Duration {
	const name = "max_statement_time"
	own, global := s.values.get(name).Float, s.system.globals.Load().get(name).Float
	seconds := min(cmp.Or(own, global), cmp.Or(global, own), year)
	return time.Duration(math.Ceil(seconds * float64(time.Second)))
}

func (a assignments) settings() *Settings {
	seconds := func(name string) time.Duration { return time.Duration(a.get(name).Int) * time.Second }
	s := &Settings{
		SQLMode:                a.get("sql_mode").Text,
		ZoneName:               a.get("time_zone").Text,
		Autocommit:             a.get("autocommit").Int != 0,
		ReadOnly:               a.get("transaction_read_only").Int != 0,
		ReadCommitted:          strings.HasPrefix(a.get("transaction_isolation").Text, "READ-"),
		SafeUpdates:            a.get("sql_safe_updates").Int != 0,
		ForeignKeyChecks:       a.get("foreign_key_checks").Int != 0,
		UniqueChecks:           a.get("unique_checks").Int != 0,
		UseResultCache:         a.get("use_result_cache").Int != 0,
		UseRollups:             a.get("use_rollups").Int != 0,
		SelectLimit:            max(a.get("sql_select_limit").Int, -1),
		MaxExecutionTime:       time.Duration(a.get("max_execution_time").Int) * time.Millisecond,
		LockWaitTimeout:        seconds("innodb_lock_wait_timeout"),
		IdleTimeout:            seconds("wait_timeout"),
		WriteTimeout:           seconds("net_write_timeout"),
		IdleTransactionTimeout: seconds("idle_transaction_timeout"),
		LongQuerySeconds:       a.get("long_query_time").Float,
		DivPrecision:           int(a.get("div_precision_increment").Int),
		WeekFormat:             int(a.get("default_week_format").Int),
		GroupConcatMaxLen:      int64(min(uint64(a.get("group_concat_max_len").Int), math.MaxInt64)),
		MaxRecursion:           a.get("cte_max_recursion_depth").Int,
		Collation:              collation.Name(a.get("collation_connection").Text),
		ClientCharset:          a.get("character_set_client").Text,
		ResultsCharset:         a.get("character_set_results").Text,
	}
	s.Zone, _ = calendar.Zone(s.ZoneName)
	if stopped := a.get("timestamp").Float; stopped != 0 {
		s.Timestamp = time.UnixMicro(int64(math.Round(stopped * value.MicrosPerSecond))).UTC()
	}
	return s
}
