import java.io.*;
import java.math.BigDecimal;
import java.util.*;
import java.util.concurrent.*;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.*;
import org.apache.hadoop.hbase.client.*;
import org.apache.hadoop.hbase.util.Bytes;

/** HBase's own client. It reads a command from each line of input, and answers with one line. */
public class Client {
  static Connection connection;

  public static void main(String[] args) throws Exception {
    Configuration settings = HBaseConfiguration.create();
    settings.set("hbase.zookeeper.quorum", args[0]);
    connection = ConnectionFactory.createConnection(settings);
    BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
    for (String line; (line = input.readLine()) != null; ) {
      String[] words = line.split(" ");
      try {
        System.out.println("ok " + run(words[0], TableName.valueOf(words[1]), Arrays.copyOfRange(words, 2, words.length)));
      } catch (Exception e) {
        System.out.println(e.toString().replace('\n', ' '));
      }
    }
    System.exit(0);
  }

  static String run(String command, TableName table, String[] args) throws Exception {
    try (Admin admin = connection.getAdmin()) {
      switch (command) {
        case "ticks" -> Ticks.create(admin, table, Integer.parseInt(args[0]), Integer.parseInt(args[1]));
        case "load" -> Flows.load(table, Long.parseLong(args[0]), Long.parseLong(args[1]), Long.parseLong(args[2]));
        case "totals" -> { return Flows.totals(admin, table); }
        case "weeks" -> { return Flows.weeks(table, args); }
        case "regions" -> { return String.valueOf(admin.getRegions(table).size()); }
        case "flush" -> flush(admin, table);
        case "split" -> admin.splitRegionAsync(region(table, args[0]), Bytes.toBytes(args[0])).get();
        case "merge" -> admin.mergeRegionsAsync(new byte[][] {region(table, args[0]), region(table, args[1])}, false).get();
        // A move is these two steps, and HBase skips one that would stay on the same server.
        case "unassign" -> admin.unassign(region(table, args[0]));
        case "assign" -> admin.assign(region(table, args[0]));
        case "drop" -> { admin.disableTable(table); admin.deleteTable(table); }
        case "namespace" -> admin.createNamespace(NamespaceDescriptor.create(table.getNamespaceAsString()).build());
        case "drop-namespace" -> dropNamespace(admin, table.getNamespaceAsString());
        case "create" -> create(admin, table, args);
        case "put" -> put(table, args);
        default -> throw new IllegalArgumentException(command);
      }
      return "";
    }
  }

  /** Goes by regions, as HBase 2.6's flush of a table can hang if one is flushing already. Such a region ignores the call. */
  static void flush(Admin admin, TableName table) throws IOException, InterruptedException {
    for (boolean empty = false; !empty; Thread.sleep(100)) {
      for (RegionInfo region : admin.getRegions(table)) admin.flushRegion(region.getRegionName());
      empty = true;
      for (ServerName server : admin.getRegionServers()) {
        for (RegionMetrics region : admin.getRegionMetrics(server, table)) empty &= region.getMemStoreSize().getLongValue() == 0;
      }
    }
  }

  static void dropNamespace(Admin admin, String namespace) throws IOException {
    Arrays.stream(admin.listTableNamesByNamespace(namespace)).parallel().forEach(table -> {
      try {
        admin.disableTable(table);
        admin.deleteTable(table);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    });
    admin.deleteNamespace(namespace);
  }

  /** Makes a table of two regions, whose families keep three versions. */
  static void create(Admin admin, TableName table, String[] families) throws IOException {
    TableDescriptorBuilder builder = TableDescriptorBuilder.newBuilder(table);
    for (String family : families) {
      builder.setColumnFamily(ColumnFamilyDescriptorBuilder.newBuilder(Bytes.toBytes(family)).setMaxVersions(3).build());
    }
    admin.createTable(builder.build(), new byte[][] {Bytes.toBytes("m")});
  }

  /** Each cell is row,family,qualifier,timestamp,value, with bytes as the shell writes them. */
  static void put(TableName table, String[] cells) throws IOException {
    try (BufferedMutator mutator = mutator(table)) {
      for (String cell : cells) {
        String[] parts = cell.split(",", -1);
        mutator.mutate(new Put(Bytes.toBytesBinary(parts[0]))
            .addColumn(Bytes.toBytes(parts[1]), Bytes.toBytesBinary(parts[2]), Long.parseLong(parts[3]), Bytes.toBytesBinary(parts[4])));
      }
    }
  }

  static byte[] region(TableName table, String key) throws IOException {
    try (Admin admin = connection.getAdmin()) {
      return admin.getRegions(table).stream().filter(r -> !r.isSplit() && r.containsRow(Bytes.toBytes(key)))
          .findFirst().orElseThrow().getRegionName();
    }
  }

  static BufferedMutator mutator(TableName table) throws IOException {
    return connection.getBufferedMutator(new BufferedMutatorParams(table).writeBufferSize(8 << 20));
  }

  /** A table as a Java program would write it. Tick n has size n, and a price of n cents. */
  static class Ticks {
    static final byte[] FAMILY = Bytes.toBytes("t");

    static void create(Admin admin, TableName table, int rows, int regions) throws IOException {
      byte[][] splits = new byte[regions - 1][];
      Arrays.setAll(splits, i -> key((i + 1) * rows / regions));
      admin.createTable(TableDescriptorBuilder.newBuilder(table).setColumnFamily(ColumnFamilyDescriptorBuilder.of(FAMILY)).build(), splits);
      try (BufferedMutator mutator = mutator(table)) {
        for (int n = 0; n < rows; n++) {
          mutator.mutate(new Put(key(n))
              .addColumn(FAMILY, Bytes.toBytes("note"), Bytes.toBytes("x".repeat(10_000)))
              .addColumn(FAMILY, Bytes.toBytes("price"), Bytes.toBytes(BigDecimal.valueOf(n, 2)))
              .addColumn(FAMILY, Bytes.toBytes("size"), Bytes.toBytes(n)));
        }
      }
    }

    static byte[] key(int n) { return Bytes.toBytes(String.format("%06d", n)); }
  }

  /** The rows of bench/flows.go, in Bourse's stored format, so that both clients move the same bytes. */
  static class Flows {
    static final byte[] FAMILY = Bytes.toBytes("d");
    static final byte[] ACCOUNT = {'0'}, AMOUNT = {'3'}, CHANNEL = {'4'}, COUNTERPARTY = {'5'};
    static final String[] CHANNELS = {"atm", "branch", "card", "online", "wire"};
    static final long FIRST_ACCOUNT = 6_200_000_000L, START = 1_704_067_200_000_000L, WEEK = 604_800_000_000L;
    static final int BUCKETS = 8, WEIGHT_OF_ZERO = 0x1C3D;

    static void load(TableName table, long from, long to, long accounts) throws IOException {
      try (BufferedMutator mutator = mutator(table)) {
        for (long n = from; n < to; n++) {
          String account = Long.toString(FIRST_ACCOUNT + n % accounts);
          mutator.mutate(new Put(Bytes.add(prefix(account), descending(START + n / accounts * (WEEK / 50)), ascending(n)), true)
              .addColumn(FAMILY, ACCOUNT, text(account))
              .addColumn(FAMILY, AMOUNT, ascending(n * 7919 % 2_000_003 - 1_000_000))
              .addColumn(FAMILY, CHANNEL, text(CHANNELS[(int) (n % 7 % CHANNELS.length)]))
              .addColumn(FAMILY, COUNTERPARTY, text(Long.toString(FIRST_ACCOUNT + n * 31 % accounts))));
        }
      }
    }

    /** Returns each channel's count and cents, from a thread for each region. */
    static String totals(Admin admin, TableName table) throws Exception {
      List<Callable<Map<String, long[]>>> scans = new ArrayList<>();
      for (RegionInfo region : admin.getRegions(table)) scans.add(() -> totalsOf(table, region));
      ExecutorService threads = Executors.newFixedThreadPool(scans.size());
      Map<String, long[]> totals = new TreeMap<>();
      for (Future<Map<String, long[]>> part : threads.invokeAll(scans)) {
        part.get().forEach((channel, sums) -> totals.merge(channel, sums, (a, b) -> new long[] {a[0] + b[0], a[1] + b[1]}));
      }
      threads.shutdown();
      StringJoiner line = new StringJoiner(" ");
      totals.forEach((channel, sums) -> line.add(channel + " " + sums[0] + " " + BigDecimal.valueOf(sums[1], 2)));
      return line.toString();
    }

    static Map<String, long[]> totalsOf(TableName name, RegionInfo region) throws IOException {
      Scan scan = new Scan().withStartRow(region.getStartKey()).withStopRow(region.getEndKey())
          .addColumn(FAMILY, AMOUNT).addColumn(FAMILY, CHANNEL).setCaching(Integer.MAX_VALUE).setCacheBlocks(false);
      Map<String, long[]> totals = new HashMap<>();
      try (Table table = connection.getTable(name); ResultScanner rows = table.getScanner(scan)) {
        for (Result row : rows) {
          long[] sums = totals.computeIfAbsent(textOf(row.rawCells()[1]), channel -> new long[2]);
          sums[0]++;
          sums[1] += numberOf(row.rawCells()[0]);
        }
      }
      return totals;
    }

    /** Reads the second week of each account. Returns the median nanoseconds, and the rows and cents of them all. */
    static String weeks(TableName name, String[] accounts) throws IOException {
      long[] times = new long[accounts.length];
      long count = 0, cents = 0;
      try (Table table = connection.getTable(name)) {
        for (int i = 0; i < accounts.length; i++) {
          long started = System.nanoTime();
          byte[] prefix = prefix(accounts[i]);
          Scan scan = new Scan().withStartRow(Bytes.add(prefix, descending(START + 2 * WEEK - 1)))
              .withStopRow(Bytes.add(prefix, descending(START + WEEK - 1))).setCaching(1000).setReadType(Scan.ReadType.PREAD);
          try (ResultScanner rows = table.getScanner(scan)) {
            for (Result row : rows) {
              count++;
              cents += numberOf(row.rawCells()[1]);
            }
          }
          times[i] = System.nanoTime() - started;
        }
      }
      Arrays.sort(times);
      return times[times.length / 2] + " " + count + " " + cents;
    }

    /** The salt, and the weights of an account's digits in the default collation. */
    static byte[] prefix(String account) {
      byte[] key = new byte[1 + 2 * account.length() + 2];
      for (int i = 0; i < account.length(); i++) Bytes.putShort(key, 1 + 2 * i, (short) (WEIGHT_OF_ZERO + account.charAt(i) - '0'));
      key[key.length - 1] = 1;
      java.util.zip.CRC32 crc = new java.util.zip.CRC32();
      crc.update(key, 1, key.length - 1);
      key[0] = (byte) (crc.getValue() % BUCKETS);
      return key;
    }

    static byte[] ascending(long number) { return Bytes.toBytes(number ^ Long.MIN_VALUE); }

    static byte[] descending(long number) { return ascending(~number); }

    static byte[] text(String text) { return Bytes.toBytes("\1" + text); }

    static long numberOf(Cell cell) { return Bytes.toLong(cell.getValueArray(), cell.getValueOffset()) ^ Long.MIN_VALUE; }

    static String textOf(Cell cell) { return Bytes.toString(cell.getValueArray(), cell.getValueOffset() + 1, cell.getValueLength() - 1); }
  }
}
