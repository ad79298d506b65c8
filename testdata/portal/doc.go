// Package portal tests the portal in headless Chromium, against a server in the test's process. Run it with
// -tags services. Chromium is the program that BOURSE_CHROMIUM names, or else chromium on the PATH. If
// BOURSE_SCREENSHOTS names a directory, the tests leave pictures of the pages in it.
package portal
