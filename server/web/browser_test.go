//go:build tools

package web_test

// The browser tests in testdata/portal need these, and go mod tidy does not look in testdata.
import (
	_ "github.com/chromedp/cdproto/network"
	_ "github.com/chromedp/chromedp"
)
