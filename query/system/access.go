package system

import (
	"slices"
	"strings"

	"bourse/catalog"
	"bourse/sqlerr"
)

// Require returns nil if the account holds p on a table, on a database (no table) or globally (no database).
func (s *System) Require(a catalog.Account, p Privilege, database, table string) error {
	missing := p &^ s.held(a, database, table)
	if strings.EqualFold(database, "bourse") && strings.EqualFold(table, "endpoints") {
		missing &^= Select // It shows only those that the reader may call or read.
	}
	if catalog.IsDashboards(database, table) {
		missing &^= Select | Insert | Update | Delete // Each row has its own owner.
	}
	if missing == 0 || missing == Select && (isManual(database, table) || describesReadable(database, table) || IsUsageTable(database, table)) {
		return nil
	}
	if strings.EqualFold(database, informationSchema) {
		table = ""
	}
	return denied(a, missing, database, table)
}

// IsAllPowerful reports whether the account has every privilege on everything.
func (s *System) IsAllPowerful(a catalog.Account) bool {
	return s.Require(a, globalPrivileges, "", "") == nil
}

// Sees reports whether the account has any privilege on a table or, with no table, on anything in a database.
func (s *System) Sees(a catalog.Account, database, table string) bool {
	if table != "" {
		return s.held(a, database, table)&tablePrivileges&^grantOption != 0
	}
	if isPublic(database) || s.granted(a, literal(database), "")&databasePrivileges&^grantOption != 0 {
		return true
	}
	for _, g := range s.accounts.Load().effective(a) {
		if g.Table != "" && strings.EqualFold(g.Database, database) {
			return true
		}
	}
	return false
}

// held returns what an account may do. The system databases are computed, so no grant makes them writable.
func (s *System) held(a catalog.Account, database, table string) Privilege {
	if isPublic(database) {
		return Select
	}
	granted := s.granted(a, literal(database), table)
	if IsSystemDatabase(database) {
		return granted & (Select | LockTables | ShowView)
	}
	return granted
}

// granted returns what an account was given, itself or through roles, on all the databases of a pattern.
func (s *System) granted(a catalog.Account, databases pattern, table string) Privilege {
	var sum Privilege
	all := s.accounts.Load()
	for _, g := range all.effective(a) {
		inTable := g.Table == "" || strings.EqualFold(g.Table, table)
		if g.Database == "" || inTable && len(databases) > 0 && all.reaches(g, databases) {
			sum |= g.Privileges
		}
	}
	if sum.includes(globalPrivileges &^ grantOption) {
		sum |= BackupAdmin
	}
	return sum
}

// isPublic reports whether everyone may read a database. Its rows then depend on who asks.
func isPublic(database string) bool {
	return strings.EqualFold(database, informationSchema) || strings.EqualFold(database, performanceSchema)
}

// isManual reports whether a table only describes the functions, so that everyone may read it.
func isManual(database, table string) bool {
	return strings.EqualFold(database, "bourse") && (strings.EqualFold(table, "functions") || strings.EqualFold(table, "function_arguments"))
}

// describesReadable reports whether a table tells only of the cubes and pipelines of what its reader may read.
func describesReadable(database, table string) bool {
	return strings.EqualFold(database, "bourse") && slices.Contains([]string{
		"cube_dimensions", "cube_hierarchies", "cube_measures", "cube_rollups", "dependencies", "pipelines",
	}, strings.ToLower(table))
}

func denied(a catalog.Account, p Privilege, database, table string) error {
	switch {
	case database == "":
		return sqlerr.New(sqlerr.PrivilegeRequired, "Access denied; this needs the %s privilege", p)
	case table == "":
		return sqlerr.New(sqlerr.DatabaseAccessDenied, "Access denied for user %s to database '%s'", label(a), database)
	default:
		return sqlerr.New(sqlerr.TableAccessDenied, "%s command denied to user %s for table '%s'", p, label(a), table)
	}
}
