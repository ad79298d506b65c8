package polling

import (
	"fmt"
	"testing"

	"bourse/testdata/sqltest"
)

// rig is a server with a session in the database d.
type rig struct {
	*sqltest.Conn
	server *sqltest.Server
}

func newRig(t *testing.T, statements ...string) *rig {
	r := &rig{server: sqltest.Start(t)}
	r.Conn = r.server.Connect()
	r.Exec(append([]string{"CREATE DATABASE d", "USE d"}, statements...)...)
	return r
}

func (r *rig) restart() {
	r.server.Restart()
	r.Conn = r.server.Connect()
	r.Exec("USE d")
}

func (r *rig) awaitError(part string) {
	r.Await(fmt.Sprintf("SELECT state, IF(last_error LIKE '%%%s%%', 'so', last_error) FROM bourse.sources", part), "error|so")
}
