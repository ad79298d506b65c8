import java.lang.reflect.Method;
import java.sql.*;

/** Prints all that a driver says of a database, and of queries over schema.sql, one fact to a line. Takes a URL. */
public class Describe {
  static final String[] QUERIES = {
    "SELECT * FROM kinds",
    "SELECT t.ticker AS symbol, t.price, k.whole FROM ticks AS t LEFT JOIN kinds AS k ON k.code = t.ticker",
    "SELECT * FROM (SELECT ticker, price AS p FROM ticks) AS d",
    "SELECT * FROM prices",
    "SELECT * FROM totals",
    "SELECT COUNT(*), SUM(price), AVG(price), MIN(ts), MAX(ticker), SUM(size), AVG(size), STDDEV(price) FROM ticks",
    "SELECT price * size, price / 3, ROUND(price, 2), size + 1, price > 1, DATE(ts), YEAR(ts), CONCAT(ticker, '!'),"
        + " CAST(price AS DECIMAL(9,1)), CAST(size AS CHAR), ts + INTERVAL 1 DAY, COALESCE(size, 0) FROM ticks",
    "SELECT 1, 1.50, 1e0, 'text', NULL, DATE '2024-02-29', NOW(3)",
    "SELECT ticker, price FROM ticks UNION ALL SELECT name, whole FROM kinds",
  };

  public static void main(String[] args) throws Exception {
    try (Connection connection = DriverManager.getConnection(args[0])) {
      catalog(connection.getMetaData(), connection.getCatalog());
      boolean hasSchema = connection.getMetaData().getTables(connection.getCatalog(), null, "kinds", null).next();
      for (int i = 0; hasSchema && i < QUERIES.length; i++) {
        try (PreparedStatement query = connection.prepareStatement(QUERIES[i])) {
          columns("query " + i, query.executeQuery().getMetaData());
        }
      }
    }
  }

  static void catalog(DatabaseMetaData m, String database) throws Exception {
    for (Method method : DatabaseMetaData.class.getMethods()) {
      if (method.getParameterCount() > 0 || method.getName().matches("getConnection|getURL|getCatalogs|getTableTypes")) continue;
      Object answer = method.invoke(m);
      if (answer instanceof ResultSet rows) print(method.getName(), rows);
      else System.out.println(method.getName() + "\t" + answer);
    }
    print("getTables", m.getTables(database, null, "%", null));
    print("getTables of views", m.getTables(database, null, "%", new String[] {"VIEW"}));
    print("getProcedures", m.getProcedures(database, null, "%"));
    print("getProcedureColumns", m.getProcedureColumns(database, null, "%", "%"));
    print("getFunctions", m.getFunctions(database, null, "%"));
    print("getUDTs", m.getUDTs(database, null, "%", null));
    for (ResultSet tables = m.getTables(database, null, "%", null); tables.next(); ) {
      String table = tables.getString("TABLE_NAME");
      print("getColumns " + table, m.getColumns(database, null, table, "%"));
      print("getPrimaryKeys " + table, m.getPrimaryKeys(database, null, table));
      print("getIndexInfo " + table, m.getIndexInfo(database, null, table, false, true));
      print("getImportedKeys " + table, m.getImportedKeys(database, null, table));
      print("getExportedKeys " + table, m.getExportedKeys(database, null, table));
      print("getBestRowIdentifier " + table, m.getBestRowIdentifier(database, null, table, DatabaseMetaData.bestRowSession, true));
      print("getVersionColumns " + table, m.getVersionColumns(database, null, table));
      print("getTablePrivileges " + table, m.getTablePrivileges(database, null, table));
      print("getColumnPrivileges " + table, m.getColumnPrivileges(database, null, table, "%"));
    }
  }

  static void print(String call, ResultSet rows) throws SQLException {
    while (rows.next()) {
      for (int i = 1; i <= rows.getMetaData().getColumnCount(); i++) {
        System.out.println(call + " row " + rows.getRow() + " " + rows.getMetaData().getColumnLabel(i) + "\t" + rows.getString(i));
      }
    }
  }

  static void columns(String query, ResultSetMetaData m) throws Exception {
    for (int i = 1; i <= m.getColumnCount(); i++) {
      for (Method method : ResultSetMetaData.class.getDeclaredMethods()) {
        if (method.getParameterCount() == 0) continue;
        System.out.println(query + " " + m.getColumnLabel(i) + " " + method.getName() + "\t" + method.invoke(m, i));
      }
    }
  }
}
