// Package faults disturbs SQL on a real HBase. The server reaches HBase through relays that cut, stall or refuse its
// connections, and HBase's Java client writes the tables and moves their regions. The tests need `make services`.
package faults
