import java.math.BigDecimal;
import java.sql.*;
import java.time.*;
import java.util.*;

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
      catalog();
      fetching();
      transactions();
      timeout();
    }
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
    expect("generated keys", String.join(" ", keys), cells(insert.getGeneratedKeys(), "GENERATED_KEY"));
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
    for (int i = 0; i < want.length; i++) expect("column " + (i + 1), want[i], row.getObject(i + 1));
    expect("bytes", "[0, -1]", Arrays.toString(row.getBytes("raw")));
    ResultSetMetaData m = row.getMetaData();
    expect("origin", List.of("symbol", "ticker", "trades", connection.getCatalog(), 8, ResultSetMetaData.columnNoNulls),
        List.of(m.getColumnLabel(1), m.getColumnName(1), m.getTableName(1), m.getCatalogName(1), m.getPrecision(1), m.isNullable(1)));
    expect("decimal", List.of(Types.DECIMAL, 24, 4), List.of(m.getColumnType(2), m.getPrecision(2), m.getScale(2)));
    expect("sum", PRICE.multiply(new BigDecimal(ROWS)).toString(), cells(statement.executeQuery("SELECT total FROM totals"), "total"));
  }

  static void catalog() throws SQLException {
    DatabaseMetaData m = connection.getMetaData();
    String database = connection.getCatalog();
    expect("version", "8.4", m.getDatabaseMajorVersion() + "." + m.getDatabaseMinorVersion());
    expect("catalogs", true, cells(m.getCatalogs(), "TABLE_CAT").contains(database));
    expect("tables", "trades TABLE totals VIEW", cells(m.getTables(database, null, "%", null), "TABLE_NAME", "TABLE_TYPE"));
    expect("columns", "ticker VARCHAR 8 NO ts DATETIME 23 YES",
        cells(m.getColumns(database, null, "trades", "t%"), "COLUMN_NAME", "TYPE_NAME", "COLUMN_SIZE", "IS_NULLABLE"));
    expect("scale", "24 4", cells(m.getColumns(database, null, "trades", "price"), "COLUMN_SIZE", "DECIMAL_DIGITS"));
    expect("primary key", "id", cells(m.getPrimaryKeys(database, null, "trades"), "COLUMN_NAME"));
    expect("indexes", "PRIMARY id by_ticker ticker", cells(m.getIndexInfo(database, null, "trades", false, true), "INDEX_NAME", "COLUMN_NAME"));
    expect("foreign keys", "", cells(m.getImportedKeys(database, null, "trades"), "FK_NAME"));
    expect("procedures", "", cells(m.getProcedures(database, null, "%"), "PROCEDURE_NAME"));
    expect("keywords", true, m.getSQLKeywords().contains("STRAIGHT_JOIN"));
  }

  static void fetching() throws SQLException {
    for (int fetchSize : new int[] {70, Integer.MIN_VALUE}) {
      try (Statement fetching = connection.createStatement()) {
        fetching.setFetchSize(fetchSize);
        ResultSet rows = fetching.executeQuery("SELECT a.id FROM trades AS a, trades AS b WHERE b.id <= 20 ORDER BY a.id");
        int seen = 0;
        for (; rows.next(); seen++) {
          expect("row " + seen, seen / 20 + 1, rows.getInt(1));
          if (seen == 100 && fetchSize > 0) expect("a query during a fetch", "" + ROWS, count());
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
    connection.setReadOnly(true);
    expect("read-only", true, connection.isReadOnly());
    connection.setReadOnly(false);

    statement.execute("SET @kept = 1");
    connection.unwrap(com.mysql.cj.jdbc.JdbcConnection.class).resetServerState();
    statement = connection.createStatement();
    expect("after a reset", "null", cells(statement.executeQuery("SELECT @kept AS kept"), "kept"));
  }

  static void timeout() throws SQLException {
    statement.setQueryTimeout(1);
    try {
      statement.executeQuery("SELECT SUM(a.id * b.id % (c.id + d.id + e.id)) FROM trades a, trades b, trades c, trades d, trades e");
      throw new AssertionError("the query was not stopped");
    } catch (SQLTimeoutException expected) {
      statement.setQueryTimeout(0);
    }
    expect("after a timeout", "" + ROWS, count());
  }
}
