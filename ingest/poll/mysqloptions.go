package poll

import (
	"cmp"
	"context"
	"database/sql"
	"net"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/go-sql-driver/mysql"

	"bourse/ingest"
	"bourse/plan/texts"
)

// MySQL is the kind of source that polls a query on another server.
var MySQL = ingest.Kind{Prepare: prepareMySQL}

type mysqlOptions struct {
	settings
	dsn, query, cursor string
	// lookback is a duration or a count, and empty for the default.
	lookback string
}

func prepareMySQL(setup ingest.Setup) (ingest.Opener, error) {
	o := &mysqlOptions{settings: settings{every: 5 * time.Second, timeout: 5 * time.Minute}}
	switch err := o.read(setup.Options, o.set); {
	case err != nil:
		return nil, err
	case o.dsn == "" || o.query == "":
		return nil, ingest.BadOption("A source FROM MYSQL needs a dsn, such as 'user:password@tcp(host:3306)/db', and a query or a table")
	case setup.Options["query"] != "" && setup.Options["table"] != "":
		return nil, ingest.BadOption("A source FROM MYSQL takes a query or a table, not both")
	case o.mirror == (o.cursor != ""):
		return nil, ingest.BadOption("A source FROM MYSQL needs either a cursor, such as 'updated_at', or mode='mirror'")
	}
	config, err := o.config()
	if err != nil {
		return nil, err
	}
	if err := setup.Hosts.Check(config.Addr); err != nil {
		return nil, err
	}
	config.DialFunc = setup.Hosts.DialContext
	connector, err := mysql.NewConnector(config)
	if err != nil {
		return nil, errBadDSN
	}
	return func(_ context.Context, place []byte) (ingest.Reader, error) {
		r := &mysqlReader{mysqlOptions: o, table: setup.Table}
		if err := readPlace(place, &r.place); err != nil {
			return nil, err
		}
		if !strings.EqualFold(r.place.Cursor, o.cursor) {
			r.place = mysqlPlace{Cursor: o.cursor}
		}
		r.server = sql.OpenDB(connector)
		return r, nil
	}, nil
}

func (o *mysqlOptions) set(name, text string) error {
	switch name {
	case "dsn":
		o.dsn = text
	case "query":
		o.query = strings.Trim(text, "; \t\r\n")
	case "table":
		o.query = "SELECT * FROM " + strings.ReplaceAll(texts.QuoteName(strings.ReplaceAll(text, "`", "")), ".", "`.`")
	case "cursor":
		o.cursor = strings.Trim(text[strings.LastIndex(text, ".")+1:], "` ")
	case "lookback", "overlap":
		o.lookback = text
		if _, err := strconv.ParseUint(text, 10, 62); err != nil {
			_, err = interval(name, text, 0)
			return err
		}
	default:
		return ingest.BadOption("A source FROM MYSQL has no option '%.40s'; it has dsn, user, password, query, table, cursor, "+
			"lookback, mode, every, timeout, active", name)
	}
	return nil
}

// errBadDSN stands in for the driver's errors, which may quote a part of the password.
var errBadDSN = ingest.BadOption("dsn must be like 'user:password@tcp(host:3306)/db' or 'mysql://user:password@host:3306/db'")

// bareAddress is a DSN whose host lacks the tcp() around it.
var bareAddress = regexp.MustCompile(`^([^/]*@)?([\w.-]+:\d+)(/[^@]*)$`)

func (o *mysqlOptions) config() (*mysql.Config, error) {
	dsn, user, password := strings.TrimPrefix(o.dsn, "jdbc:"), o.user, o.password
	dsn = bareAddress.ReplaceAllString(dsn, "${1}tcp($2)$3")
	if strings.HasPrefix(dsn, "mysql://") {
		address, err := url.Parse(dsn)
		if err != nil {
			return nil, errBadDSN
		}
		given, _ := address.User.Password()
		user, password = cmp.Or(user, address.User.Username()), cmp.Or(password, given)
		host := net.JoinHostPort(address.Hostname(), cmp.Or(address.Port(), "3306"))
		dsn = "tcp(" + host + ")" + cmp.Or(address.EscapedPath(), "/") + "?" + address.RawQuery
	}
	config, err := mysql.ParseDSN(dsn)
	if err != nil || config.Net != "tcp" {
		return nil, errBadDSN
	}
	config.User, config.Passwd = cmp.Or(user, config.User), cmp.Or(password, config.Passwd)
	// Whatever the DSN says, the server gets none of our files, and sends plain UTF-8 text with TIMESTAMPs in UTC.
	config.AllowAllFiles, config.MultiStatements, config.ParseTime, config.ColumnsWithAlias = false, false, false, false
	config.Timeout, config.ReadTimeout, config.Logger = min(o.timeout, 10*time.Second), o.timeout, &mysql.NopLogger{}
	return config, config.Apply(mysql.Charset("utf8mb4", ""), mysql.TinyInt1IsBool(false), mysql.AddParam("time_zone", "'+00:00'"))
}
