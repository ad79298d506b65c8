import java.math.BigDecimal;
import java.sql.*;
import java.time.*;
import java.util.*;
import java.util.concurrent.*;

/** Checks the JDBC calls that BI tools make, in the empty database of a URL. MySQL 8.4 passes too. */
public class JdbcCheck {
  static final int ROWS = 500;
  static final BigDecimal PRICE = new BigDecimal("12345678901234567890.0001");
  static final LocalDateTime TS = LocalDateTime.parse("2024-02-29T23:59:59.123");

  static Connection connection;
  static Statement statement;

  public static void main(String[] args) throws Exception {
    try (Connection opened = DriverManager.getConnection(args[0])) {
      connection = opened;
      statement = connection.createStatement();
      statement.execute("DROP VIEW IF EXISTS totals");
      statement.execute("DROP TABLE IF EXISTS trades");
      statement.execute("CREATE TABLE trades (id INT AUTO_INCREMENT PRIMARY KEY, ticker VARCHAR(8) NOT NULL, price DECIMAL(24,4),"
          + " ts DATETIME(3), day DATE, settled BOOLEAN, raw VARBINARY(4), ratio DOUBLE, KEY by_ticker (ticker))");
      statement.execute("CREATE VIEW totals AS SELECT ticker, SUM(price) AS total FROM trades GROUP BY ticker");
      batchesAndKeys();
      valuesAndTheirTypes();
      DatabaseMetaData m = connection.getMetaData();
      expect("version", "8.4", m.getDatabaseMajorVersion() + "." + m.getDatabaseMinorVersion());
      expect("catalogs", true, cells(m.getCatalogs(), "TABLE_CAT").contains(connection.getCatalog()));
      fetching();
      transactions();
      severalStatements();
      temporaryTables();
      stopping();
    }
    pooling(args[0]);
  }

  static void expect(String what, Object want, Object got) {
    if (!Objects.equals(want, got)) throw new AssertionError(what + ": want " + want + ", got " + got);
  }

  static String cells(ResultSet rows, String... labels) throws SQLException {
    StringJoiner text = new StringJoiner(" ");
    while (rows.next()) {
      for (String label : labels) text.add(rows.getString(label));
    }
    return text.toString();
  }

  static String count() throws SQLException {
    return cells(statement.executeQuery("SELECT COUNT(*) AS n FROM trades"), "n");
  }

  static int errorOf(String text) {
    try {
      statement.execute(text);
      return 0;
    } catch (SQLException e) {
      return e.getErrorCode();
    }
  }

  static void batchesAndKeys() throws SQLException {
    PreparedStatement insert = connection.prepareStatement(
        "INSERT INTO trades (ticker, price, ts, day, settled, raw, ratio) VALUES (?, ?, ?, ?, ?, ?, ?)", Statement.RETURN_GENERATED_KEYS);
    List<String> keys = new ArrayList<>();
    for (int id = 1; id <= ROWS; id++) {
      insert.setString(1, "\u682a'\\");
      insert.setBigDecimal(2, PRICE);
      insert.setObject(3, TS);
      insert.setObject(4, TS.toLocalDate());
      insert.setBoolean(5, true);
      insert.setBytes(6, new byte[] {0, -1});
      insert.setNull(7, Types.DOUBLE);
      insert.addBatch();
      keys.add("" + id);
    }
    insert.executeBatch();
    ResultSet generated = insert.getGeneratedKeys();
    expect("generated keys", String.join(" ", keys), cells(generated, generated.getMetaData().getColumnLabel(1)));
    expect("rows found", 2, statement.executeUpdate("UPDATE trades SET settled = TRUE WHERE id < 3"));
  }

  static void valuesAndTheirTypes() throws SQLException {
    PreparedStatement query = connection.prepareStatement(
        "SELECT ticker AS symbol, price, ts, day, settled, ratio, raw FROM trades AS t WHERE id = ? AND ts = ? LIMIT ?");
    query.setInt(1, 7);
    query.setObject(2, TS);
    query.setInt(3, 1);
    ResultSet row = query.executeQuery();
    expect("a row", true, row.next());
    Object[] want = {"\u682a'\\", PRICE, TS, java.sql.Date.valueOf(TS.toLocalDate()), true, null};
    for (int i = 0; i < want.length; i++) {
      expect("column " + (i + 1), want[i], want[i] == TS ? row.getObject(i + 1, LocalDateTime.class) : row.getObject(i + 1));
    }
    expect("bytes", "[0, -1]", Arrays.toString(row.getBytes("raw")));
    ResultSetMetaData m = row.getMetaData();
    expect("origin", List.of("symbol", "ticker", "trades", connection.getCatalog(), 8, ResultSetMetaData.columnNoNulls),
        List.of(m.getColumnLabel(1), m.getColumnName(1), m.getTableName(1), m.getCatalogName(1), m.getPrecision(1), m.isNullable(1)));
    expect("decimal", List.of(Types.DECIMAL, 24, 4), List.of(m.getColumnType(2), m.getPrecision(2), m.getScale(2)));
    expect("sum", PRICE.multiply(new BigDecimal(ROWS)).toString(), cells(statement.executeQuery("SELECT total FROM totals"), "total"));
  }

  static void fetching() throws Exception {
    // MariaDB's driver streams at any fetch size, and MySQL's only at this one.
    for (int fetchSize : new int[] {70, isMariaDB() ? 1 : Integer.MIN_VALUE}) {
      try (Statement fetching = connection.createStatement()) {
        fetching.setFetchSize(fetchSize);
        ResultSet rows = fetching.executeQuery("SELECT a.id FROM trades AS a, trades AS b WHERE b.id <= 20 ORDER BY a.id");
        int seen = 0;
        for (; rows.next(); seen++) {
          expect("row " + seen, seen / 20 + 1, rows.getInt(1));
          if (seen == 50) Thread.sleep(300);
          if (seen == 100 && fetchSize == 70) expect("a query during a fetch", "" + ROWS, count());
        }
        expect("rows fetched", ROWS * 20, seen);
      }
    }
    statement.setMaxRows(2);
    expect("max rows", "500 499", cells(statement.executeQuery("SELECT id FROM (SELECT id FROM trades) AS d ORDER BY id DESC"), "id"));
    statement.setMaxRows(0);
  }

  static void transactions() throws SQLException {
    connection.setAutoCommit(false);
    statement.execute("DELETE FROM trades WHERE id = 1");
    Savepoint savepoint = connection.setSavepoint();
    statement.execute("DELETE FROM trades");
    connection.rollback(savepoint);
    expect("a duplicate", 1062, errorOf("INSERT INTO trades (id, ticker) VALUES (1, 'a'), (2, 'b')"));
    expect("inside", "" + (ROWS - 1), count());
    connection.rollback();
    connection.setAutoCommit(true);
    expect("afterwards", "" + ROWS, count());
    statement.execute("START TRANSACTION READ ONLY");
    expect("a write in a read-only transaction", 1792, errorOf("DELETE FROM trades"));
    statement.execute("COMMIT");
    connection.setReadOnly(true);
    expect("read-only", true, connection.isReadOnly());
    expect("a read", "" + ROWS, count());
    connection.setReadOnly(false);
    connection.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
    expect("isolation", Connection.TRANSACTION_READ_COMMITTED, connection.getTransactionIsolation());
  }

  static void severalStatements() throws SQLException {
    expect("rows first", true, statement.execute("SELECT 1 AS n; UPDATE trades SET ratio = 1 WHERE id < 4; SELECT 2 AS n"));
    expect("the first", "1", cells(statement.getResultSet(), "n"));
    expect("the second", List.of(false, 3), List.of(statement.getMoreResults(), statement.getUpdateCount()));
    expect("rows last", true, statement.getMoreResults());
    expect("the third", "2", cells(statement.getResultSet(), "n"));
    expect("the end", List.of(false, -1), List.of(statement.getMoreResults(), statement.getUpdateCount()));
    expect("a failure between", 1146, errorOf("SELECT 1; SELECT * FROM absent; DELETE FROM trades"));
    expect("after it", "" + ROWS, count());
  }

  /** The shape of what a BI tool sends for a long filter. */
  static void temporaryTables() throws SQLException {
    statement.execute("CREATE TEMPORARY TABLE `#Filter_1` (`X0` INTEGER, INDEX (`X0`))");
    statement.execute("INSERT INTO `#Filter_1` VALUES (1), (2), (-1)");
    expect("filtered", "2", cells(statement.executeQuery("SELECT SUM(1) AS `cnt:id:ok` FROM `trades`"
        + " INNER JOIN `#Filter_1` `f` ON (`trades`.`id` <=> `f`.`X0`) HAVING (COUNT(1) > 0)"), "cnt:id:ok"));
    statement.execute("DROP TEMPORARY TABLE `#Filter_1`");
  }

  static void stopping() throws SQLException {
    String endless = "SELECT SUM(a.id * b.id % (c.id + d.id + e.id)) FROM trades a, trades b, trades c, trades d, trades e";
    statement.setQueryTimeout(1);
    expect("a timeout", true, stopped(endless) instanceof SQLTimeoutException);
    statement.setQueryTimeout(0);
    // Repeated, since a cancel that comes before the query has begun does nothing.
    ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    timer.scheduleWithFixedDelay(JdbcCheck::cancel, 200, 1000, TimeUnit.MILLISECONDS);
    SQLException cancelled = stopped(endless);
    timer.shutdown();
    expect("a cancel", true, cancelled.getMessage().matches("(?i).*(cancelled|interrupted).*"));
    expect("after a cancel", "" + ROWS, count());
  }

  static SQLException stopped(String text) {
    try {
      statement.executeQuery(text);
      throw new AssertionError("the query was not stopped");
    } catch (SQLException expected) {
      return expected;
    }
  }

  static void cancel() {
    try {
      statement.cancel();
    } catch (SQLException e) {
      e.printStackTrace();
    }
  }

  /** A pool hands one session out twice, and the driver resets it in between. */
  static void pooling(String url) throws Exception {
    boolean maria = url.startsWith("jdbc:mariadb:");
    Class<?> kind = Class.forName(maria ? "org.mariadb.jdbc.MariaDbPoolDataSource" : "com.mysql.cj.jdbc.MysqlConnectionPoolDataSource");
    Object source = kind.getConstructor().newInstance();
    kind.getMethod("setUrl", String.class).invoke(source, url + "&maxPoolSize=1&registerJmxPool=false");
    javax.sql.PooledConnection pooled = maria ? null : ((javax.sql.ConnectionPoolDataSource) source).getPooledConnection();
    Callable<Connection> borrow = maria ? ((javax.sql.DataSource) source)::getConnection : pooled::getConnection;
    try (Connection first = borrow.call()) {
      statement = first.createStatement();
      statement.execute("SET @kept = 1");
      statement.execute("CREATE TEMPORARY TABLE kept (n INT)");
      first.setAutoCommit(false);
      statement.execute("DELETE FROM trades");
    }
    try (Connection second = borrow.call()) {
      statement = second.createStatement();
      expect("the transaction after a reset", "" + ROWS, count());
      if (!maria) { // MariaDB's driver resets the rest on MariaDB only.
        expect("a variable after a reset", "null", cells(statement.executeQuery("SELECT @kept AS kept"), "kept"));
        expect("a temporary table after a reset", 1146, errorOf("SELECT * FROM kept"));
      }
    }
    if (maria) ((AutoCloseable) source).close();
  }

  static boolean isMariaDB() throws SQLException {
    return connection.getMetaData().getDriverName().contains("MariaDB");
  }
}
