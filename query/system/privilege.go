package system

import (
	"fmt"
	"slices"
	"strings"
)

// Privilege is one of MySQL's static privileges, or several joined with |.
type Privilege uint32

// The privileges, in the order that MySQL lists them. The unexported ones guard statements of this package, or nothing.
const (
	Select Privilege = 1 << iota
	Insert
	Update
	Delete
	Create
	Drop
	reload
	shutdown
	ProcessPrivilege
	File
	grantOption
	References
	Index
	Alter
	showDatabases
	Super
	CreateTemporary
	LockTables
	execute
	replicationSlave
	replicationClient
	CreateView
	ShowView
	createRoutine
	alterRoutine
	createUser
	Event
	trigger
	createTablespace
	createRole
	dropRole
	// BackupAdmin is one of MySQL's dynamic privileges. ALL does not list it, but implies it.
	BackupAdmin

	globalPrivileges   = dropRole<<1 - 1
	databasePrivileges = tablePrivileges | CreateTemporary | LockTables | execute | createRoutine | alterRoutine | Event
	tablePrivileges    = columnPrivileges | Delete | Create | Drop | grantOption | Index | Alter | CreateView | ShowView | trigger
	columnPrivileges   = Select | Insert | Update | References
)

// privilegeNames follows the order of the constants. The names are stored, so they never change.
var privilegeNames = []string{
	"SELECT", "INSERT", "UPDATE", "DELETE", "CREATE", "DROP", "RELOAD", "SHUTDOWN", "PROCESS", "FILE", "GRANT OPTION",
	"REFERENCES", "INDEX", "ALTER", "SHOW DATABASES", "SUPER", "CREATE TEMPORARY TABLES", "LOCK TABLES", "EXECUTE",
	"REPLICATION SLAVE", "REPLICATION CLIENT", "CREATE VIEW", "SHOW VIEW", "CREATE ROUTINE", "ALTER ROUTINE",
	"CREATE USER", "EVENT", "TRIGGER", "CREATE TABLESPACE", "CREATE ROLE", "DROP ROLE", "BACKUP_ADMIN",
}

func privilegeNamed(name string) (Privilege, bool) {
	i := slices.Index(privilegeNames, name)
	if i < 0 {
		return 0, false
	}
	return 1 << i, true
}

func (p Privilege) includes(other Privilege) bool { return p&other == other }

func (p Privilege) names() []string {
	var names []string
	for i, name := range privilegeNames {
		if p.includes(1 << i) {
			names = append(names, name)
		}
	}
	return names
}

// String lists the privileges as GRANT spells them.
func (p Privilege) String() string { return strings.Join(p.names(), ", ") }

// MarshalText stores privileges by name.
func (p Privilege) MarshalText() ([]byte, error) { return []byte(p.String()), nil }

// UnmarshalText reads what MarshalText wrote.
func (p *Privilege) UnmarshalText(text []byte) error {
	for name := range strings.SplitSeq(string(text), ", ") {
		one, ok := privilegeNamed(name)
		if !ok {
			return fmt.Errorf("unknown privilege %q", name)
		}
		*p |= one
	}
	return nil
}
