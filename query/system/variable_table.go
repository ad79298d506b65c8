package system

import (
	"math"
	"runtime"
	"slices"

	"bourse/plan/collation"
)

const (
	year     = 365 * 24 * 60 * 60
	kibibyte = 1 << 10
	mebibyte = 1 << 20
	gibibyte = 1 << 30
)

// variables is every system variable, by name.
var variables = func() map[string]variable {
	byName := map[string]variable{}
	for _, v := range slices.Concat(honouredVariables, unchangingVariables(), serverFacts, inertVariables) {
		byName[v.name] = v
	}
	return byName
}()

// honouredVariables change what the server does.
var honouredVariables = []variable{
	boolean("autocommit", true),
	parsed("character_set_client", "utf8mb4", parseWireCharset),
	parsed("character_set_connection", "utf8mb4", parseCharset),
	parsed("character_set_database", "utf8mb4", parseCharset),
	parsed("character_set_results", "utf8mb4", parseResultsCharset),
	parsed("collation_connection", string(collation.Default), parseCollation),
	parsed("collation_database", string(collation.Default), parseCollation),
	integer("connect_timeout", 10, 2, year).global(),
	integer("cte_max_recursion_depth", 1000, 0, math.MaxUint32),
	integer("default_week_format", 0, 0, 7),
	integer("div_precision_increment", 4, 0, 30),
	integer("group_concat_max_len", 1024, 4, unlimited),
	integer("idle_transaction_timeout", 300, 0, year),
	integer("innodb_lock_wait_timeout", 50, 1, gibibyte),
	boolean("local_infile", true).global(),
	double("long_query_time", 10),
	integer("max_allowed_packet", 64*mebibyte, kibibyte, gibibyte).with(inherited),
	integer("max_connections", 151, 1, 100_000).global(),
	integer("max_execution_time", 0, 0, math.MaxUint32),
	integer("max_prepared_stmt_count", 16382, 0, 4*mebibyte).global(),
	double("max_statement_time", 0),
	integer("net_write_timeout", 60, 1, year),
	boolean("slow_query_log", false).global(),
	parsed("sql_mode", defaultSQLMode, parseSQLMode),
	boolean("sql_safe_updates", false),
	integer("sql_select_limit", unlimited, 0, unlimited),
	parsed("time_zone", "+00:00", parseTimeZone),
	timestampVariable(),
	choice("transaction_isolation", "REPEATABLE-READ", "READ-UNCOMMITTED", "READ-COMMITTED", "REPEATABLE-READ", "SERIALIZABLE"),
	boolean("transaction_read_only", false),
	boolean("use_result_cache", true),
	boolean("use_rollups", true),
	integer("wait_timeout", 28800, 1, year),
}

// unchangingVariables would change answers or security in MySQL, and have only one value here.
func unchangingVariables() []variable {
	list := []variable{
		boolean("activate_all_roles_on_login", true).global(),
		integer("auto_increment_increment", 1, 1, math.MaxUint16),
		integer("auto_increment_offset", 1, 1, math.MaxUint16),
		freeText("block_encryption_mode", "aes-128-ecb"),
		parsed("character_set_filesystem", binaryCharset, parseWireCharset),
		parsed("character_set_server", "utf8mb4", parseCharset),
		parsed("collation_server", string(collation.Default), parseCollation),
		choice("completion_type", "NO_CHAIN", "NO_CHAIN", "CHAIN", "RELEASE"),
		parsed("default_collation_for_utf8mb4", string(collation.Default), parseCollation),
		integer("default_password_lifetime", 0, 0, math.MaxUint16).global(),
		freeText("default_storage_engine", "InnoDB"),
		boolean("default_table_encryption", false),
		freeText("default_tmp_storage_engine", "InnoDB"),
		choice("enforce_gtid_consistency", "OFF", "OFF", "ON", "WARN").global(),
		choice("event_scheduler", "ON", "OFF", "ON").global(),
		boolean("explicit_defaults_for_timestamp", true),
		boolean("general_log", false).global(),
		choice("gtid_mode", "OFF", "OFF", "OFF_PERMISSIVE", "ON_PERMISSIVE", "ON").global(),
		freeText("gtid_next", "AUTOMATIC").session(),
		integer("identity", 0, 0, unlimited).session(),
		freeText("init_connect", "").global(),
		integer("insert_id", 0, 0, unlimited).session(),
		integer("last_insert_id", 0, 0, unlimited).session(),
		freeText("lc_time_names", "en_US"),
		freeText("mandatory_roles", "").global(),
		integer("max_user_connections", 0, 0, math.MaxUint32),
		boolean("offline_mode", false).global(),
		boolean("partial_revokes", false).global(),
		integer("pseudo_thread_id", 0, 0, math.MaxUint32).session(),
		boolean("read_only", false).global(),
		boolean("require_secure_transport", false).global(),
		choice("resultset_metadata", "FULL", "NONE", "FULL").session(),
		boolean("sql_auto_is_null", false),
		boolean("sql_generate_invisible_primary_key", false),
		boolean("sql_require_primary_key", false),
		boolean("super_read_only", false).global(),
	}
	for i := range list {
		list[i].access = unchanging
	}
	return list
}

// serverFacts are read-only. Report fills in those that are known only once the server runs.
var serverFacts = []variable{
	fact("authentication_policy", "*,,"),
	fact("basedir", ""),
	fact("bind_address", "127.0.0.1"),
	fact("character_set_system", "utf8mb3"),
	fact("datadir", ""),
	integer("error_count", 0, 0, 0).session().with(nobody),
	fact("gtid_executed", ""),
	fact("gtid_purged", ""),
	fact("have_compress", "NO"),
	fact("have_dynamic_loading", "NO"),
	fact("have_geometry", "NO"),
	fact("have_profiling", "NO"),
	fact("have_query_cache", "NO"),
	fact("have_statement_timeout", "YES"),
	fact("hostname", "localhost"),
	boolean("innodb_read_only", false).global().with(nobody),
	fact("innodb_version", mysqlRelease),
	fact("license", "Apache-2.0"),
	boolean("log_bin", false).global().with(nobody),
	boolean("lower_case_file_system", true).global().with(nobody),
	integer("lower_case_table_names", 2, 0, 0).global().with(nobody),
	boolean("performance_schema", false).global().with(nobody),
	integer("port", 3307, 0, 0).global().with(nobody),
	integer("protocol_version", 10, 0, 0).global().with(nobody),
	fact("secure_file_priv", "").initiallyNull(),
	fact("server_uuid", "00000000-0000-0000-0000-000000000000"),
	boolean("skip_name_resolve", true).global().with(nobody),
	boolean("skip_networking", false).global().with(nobody),
	fact("socket", "").initiallyNull(),
	fact("system_time_zone", "UTC"),
	fact("thread_handling", "one-thread-per-connection"),
	fact("tls_version", "TLSv1.2,TLSv1.3"),
	fact("tmpdir", ""),
	fact("version", Version),
	fact("version_comment", "Bourse"),
	fact("version_compile_machine", runtime.GOARCH),
	fact("version_compile_os", runtime.GOOS),
	integer("warning_count", 0, 0, 0).session().with(nobody),
}

// inertVariables tune parts of MySQL that we lack, and change no answer. Clients set them, so they keep their values.
var inertVariables = []variable{
	boolean("big_tables", false),
	choice("binlog_format", "ROW", "MIXED", "STATEMENT", "ROW"),
	choice("binlog_row_image", "FULL", "MINIMAL", "NOBLOB", "FULL"),
	integer("bulk_insert_buffer_size", 8*mebibyte, 0, unlimited),
	integer("eq_range_index_dive_limit", 200, 0, math.MaxUint32),
	boolean("foreign_key_checks", true),
	integer("information_schema_stats_expiry", 86400, 0, year),
	integer("innodb_buffer_pool_size", 128*mebibyte, 5*mebibyte, math.MaxInt64).global(),
	boolean("innodb_file_per_table", true).global(),
	integer("innodb_flush_log_at_trx_commit", 1, 0, 2).global(),
	integer("innodb_parallel_read_threads", 4, 1, 256),
	boolean("innodb_stats_on_metadata", false).global(),
	boolean("innodb_strict_mode", true),
	boolean("innodb_table_locks", true),
	integer("interactive_timeout", 28800, 1, year),
	choice("internal_tmp_mem_storage_engine", "TempTable", "MEMORY", "TempTable"),
	integer("join_buffer_size", 256*kibibyte, 128, unlimited),
	integer("key_buffer_size", 8*mebibyte, 0, unlimited).global(),
	freeText("lc_messages", "en_US"),
	integer("lock_wait_timeout", year, 1, year),
	boolean("log_bin_trust_function_creators", false).global(),
	freeText("log_output", "FILE").global(),
	boolean("log_queries_not_using_indexes", false).global(),
	boolean("low_priority_updates", false),
	integer("max_connect_errors", 100, 1, unlimited).global(),
	integer("max_error_count", 1024, 0, math.MaxUint16),
	integer("max_heap_table_size", 16*mebibyte, 16*kibibyte, unlimited),
	integer("max_join_size", unlimited, 1, unlimited),
	integer("max_length_for_sort_data", 4096, 4, 8*mebibyte),
	integer("max_seeks_for_key", unlimited, 1, unlimited),
	integer("max_sort_length", 1024, 4, 8*mebibyte),
	integer("max_sp_recursion_depth", 0, 0, 255),
	integer("min_examined_row_limit", 0, 0, unlimited),
	integer("myisam_sort_buffer_size", 8*mebibyte, 4096, unlimited),
	integer("net_buffer_length", 16*kibibyte, kibibyte, mebibyte).with(inherited),
	integer("net_read_timeout", 30, 1, year),
	integer("net_retry_count", 10, 1, unlimited),
	boolean("old_alter_table", false),
	integer("optimizer_prune_level", 1, 0, 1),
	integer("optimizer_search_depth", 62, 0, 62),
	freeText("optimizer_switch", ""),
	freeText("optimizer_trace", "enabled=off,one_line=off"),
	boolean("print_identified_with_as_hex", false),
	boolean("profiling", false),
	integer("profiling_history_size", 15, 0, 100),
	boolean("pseudo_replica_mode", false).session(),
	integer("range_optimizer_max_mem_size", 8*mebibyte, 0, unlimited),
	integer("read_buffer_size", 128*kibibyte, 8*kibibyte, math.MaxInt32),
	integer("read_rnd_buffer_size", 256*kibibyte, 1, math.MaxInt32),
	integer("server_id", 1, 0, math.MaxUint32).global(),
	choice("session_track_gtids", "OFF", "OFF", "OWN_GTID", "ALL_GTIDS"),
	boolean("session_track_schema", true),
	boolean("session_track_state_change", false),
	freeText("session_track_system_variables", "time_zone,autocommit,character_set_client,character_set_results,character_set_connection"),
	choice("session_track_transaction_info", "OFF", "OFF", "STATE", "CHARACTERISTICS"),
	boolean("show_create_table_skip_secondary_engine", false).session(),
	boolean("show_create_table_verbosity", false),
	boolean("show_gipk_in_create_table_and_information_schema", true),
	integer("sort_buffer_size", 256*kibibyte, 32*kibibyte, unlimited),
	boolean("sql_big_selects", true),
	boolean("sql_buffer_result", false),
	boolean("sql_log_bin", true).session(),
	boolean("sql_log_off", false),
	boolean("sql_notes", true),
	boolean("sql_quote_show_create", true),
	boolean("sql_warnings", false),
	integer("sync_binlog", 1, 0, math.MaxUint32).global(),
	integer("table_definition_cache", 2000, 400, 512*kibibyte).global(),
	integer("table_open_cache", 4000, 1, 512*kibibyte).global(),
	choice("terminology_use_previous", "NONE", "NONE", "BEFORE_8_0_26", "BEFORE_8_2_0"),
	integer("thread_cache_size", 9, 0, 16*kibibyte).global(),
	integer("tmp_table_size", 16*mebibyte, kibibyte, unlimited),
	boolean("unique_checks", true),
	choice("use_secondary_engine", "ON", "OFF", "ON", "FORCED").session(),
	boolean("windowing_use_high_precision", true),
}
