// Package sqltest starts servers for tests, and runs SQL scripts against them over the wire.
//
// # Scripts
//
// Each file under testdata/sql runs twice, by the text protocol and as prepared statements, each time on a new
// server, as root, in an empty database named script_<file name>:
//
//	go test ./testdata -run 'TestSQL/query/joins'
//
// A script is plain SQL. Statements end in a semicolon, and the comment lines right below one say what it gives:
//
//	-- answers: mysql
//	CREATE TABLE t (id INT PRIMARY KEY, name VARCHAR(9), price DECIMAL(6,2));
//	INSERT INTO t VALUES (1, 'one', 1.5), (2, NULL, 2);
//	-- affected: 2
//	INSERT INTO t VALUES (1, 'again', 0);
//	-- error: 1062
//	SELECT name, price FROM t;
//	-- types: VARCHAR | DECIMAL(6,2)
//	-- | name | price |
//	-- | one  | 1.50  |
//	-- | NULL | 2.00  |
//
// The first line says where the expected results come from: "mysql" if they are recorded from real MySQL, or else
// a few words, such as "worked out from the rows above".
//
// A statement with nothing below it must succeed and return no result set. After an error's number may come a part
// of its message. A result set is its labels and then its rows, in any order unless the statement has an ORDER BY
// outside all parentheses. The types line is optional; it has go-sql-driver's names, with the precision and scale of
// a DECIMAL and the fraction digits of a time.
//
// Cells are trimmed. In them \\, \|, \n, \t and \xNN stand for themselves or for a byte, so \x20 is a space at
// either end and \x4EULL is the text NULL. A cell of <any> matches anything, and ~10.45 matches a number within one
// unit of the last digit shown. A DOUBLE matches to 13 digits, since the order of a sum is not fixed.
//
// # Directives
//
// These comment lines go between statements:
//
//	-- @connection NAME [USER [PASSWORD]]  use this connection, opening it if it is new; the first is "main".
//	                                       Root starts in the script's database, and other users in none.
//	                                       An error line below it says that the login fails
//	-- @close NAME                         disconnect it
//	-- @restart                            stop the server, start it on the same directory and go on as "main"
//	-- @write PATH                         write the "-- > text" lines below it to a file under --files
//	-- @append PATH                        add them to it
//	-- @remove PATH                        delete it
//	-- @shared PATH                        copy ../shared/PATH into --files, by its base name, or skip the script
//	-- @needs VARIABLE                     replace ${VARIABLE} in the SQL from the environment, or skip the script
//	-- @retry                              repeat the next statement until it gives its result
//	-- @types                              when recording, write the next statement's types line
//
// ${FILES} stands for the --files directory, where the client must look for the file of a LOAD DATA LOCAL. Scripts
// with @needs run in `make test-services`.
//
// # Docs
//
// TestDocs runs the ```sql blocks of each page, in order, as one script on a new server. It leaves out those marked
// ```sql norun. A statement with nothing below it may return rows there. A block marked like ```csv file=prices.csv
// is written to that path under --files.
//
// # Recording
//
// This rewrites the expected results of the chosen scripts that start with "-- answers: mysql":
//
//	go test ./testdata -run 'TestSQL/query/joins' -record 'root@tcp(127.0.0.1:3306)/'
//
// A result that still matches is left as it is written, with its <any> and ~ cells.
package sqltest
