//go:build services

package portal

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/xuri/excelize/v2"
)

func chooseFile(p *tab, name, content string) {
	p.t.Helper()
	path := filepath.Join(p.t.TempDir(), name)
	p.check(os.WriteFile(path, []byte(content), 0o644))
	p.await(".upload-chooser", "")
	p.do(chromedp.SetUploadFiles(chromedp.CSS("input[type=file]"), []string{path}))
}

func dropFile(p *tab, name, content string) {
	p.t.Helper()
	p.once(holding(".upload", ""), fmt.Sprintf(`const dataTransfer = new DataTransfer();
		dataTransfer.items.add(new File([%s], %s));
		found.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}))`, quoted(content), quoted(name)))
}

func TestUploadAsksForOptionsAndLoads(t *testing.T) {
	s := serve(t, "CREATE USER ann IDENTIFIED BY 'pw'")
	p := s.open("ann", "pw", "#/upload")
	p.await(".upload-target", "private_ann")
	p.screenshot("empty")

	chooseFile(p, "bills.csv", "day,shop,amount\n01/02/2024,Caf\xe9,12345678901234567.89\n03/04/2024,<i>Bar</i>,0.10\n")
	p.await("[name=date_format][aria-invalid=true]", "")
	p.screenshot("failing")
	p.click(".upload-remedies button", "dmy")
	p.await(".upload-profile td", "2024-04-03")
	p.await("[name=encoding][aria-invalid=true]", "")
	p.fill("encoding", "windows-1252")
	p.await("[role=gridcell]", "Café")
	p.await("[role=gridcell]", "<i>Bar</i>")
	p.screenshot("full")

	p.fill("Table", "my bills")
	p.press("Load 2 rows")
	p.await("[role=status]", "2 rows into private_ann.my bills")
	s.root.Expect("SELECT CONCAT_WS(' ', MIN(day), MAX(shop), SUM(amount)) FROM private_ann.`my bills`", "2024-02-01 Café 12345678901234567.99")
	p.press("Open in the console")
	p.await(".cm-content", "`private_ann`.`my bills`")
}

func TestUploadLeavesOutRejectsOnlyIfTold(t *testing.T) {
	const prices = "ticker,price\nA,1.5\nB,2.5\nC,3.5,surplus\nD,4.5\nE,5.5\n"
	s := serve(t)
	p := s.open("root", "", "#/upload")
	dropFile(p, "prices.csv", prices)
	p.await(".upload-rejects td", "C,3.5,surplus")
	p.screenshot("rejects")
	p.until(`!document.querySelector("form.upload-load").checkValidity()`)
	p.click("[name=skip_rejects]", "")
	p.press("Load 4 rows")
	p.await("[role=status]", "leaving out 1 reject")

	dropFile(p, "prices.csv", "ticker,price\nF,6.5\n")
	p.press("Load 1 row")
	p.await(".failure", "Error 1050")
	p.fill("Mode", "append")
	p.press("Load 1 row")
	p.await("[role=status]", "1 row into")
	s.root.Expect("SELECT SUM(price) FROM private_root.prices", "20.5")
}

func TestUploadOffersAWorkbooksSheets(t *testing.T) {
	p := serve(t).open("root", "", "#/upload")
	book := excelize.NewFile()
	for _, sheet := range []string{"Sheet1", "Ann's types"} {
		_, err := book.NewSheet(sheet)
		p.check(err)
		p.check(book.SetSheetRow(sheet, "A1", &[]string{"id", "origin"}))
		p.check(book.SetSheetRow(sheet, "A2", &[]string{"1", "from " + sheet}))
	}
	content, err := book.WriteToBuffer()
	p.check(err)
	chooseFile(p, "book.xlsx", content.String())
	p.click(".upload-remedies button", "Ann's types")
	p.await("[role=gridcell]", "from Ann's types")
}
