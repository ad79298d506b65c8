package posting

// settledInvoice joins to each payment the one invoice of its system that has its number. It looks in no other system:
// whether that is allowed depends on every invoice, so each new one would post all payments again.
const settledInvoice = ` LEFT JOIN (
	SELECT source_system AS invoice_system, invoice_id AS invoice_number, MIN(entity) AS invoice_entity, MIN(currency) AS invoice_currency,
		MIN({party_id}) AS invoice_party
	FROM {invoices} GROUP BY source_system, invoice_id
	HAVING MIN(entity) <=> MAX(entity) AND MIN(currency) <=> MAX(currency) AND MIN({party_id}) <=> MAX({party_id})) settled
	ON invoice_number = invoice_id AND invoice_system <=> source_system`

const (
	invoiceFits = `COALESCE(entity = invoice_entity, TRUE) AND COALESCE(currency = invoice_currency, TRUE) AND COALESCE({party_id} = invoice_party, TRUE)`
	inherited   = `COALESCE(entity, IF(` + invoiceFits + `, invoice_entity, NULL)) AS entity,
		COALESCE(currency, IF(` + invoiceFits + `, invoice_currency, NULL)) AS currency,
		COALESCE({party_id}, IF(` + invoiceFits + `, invoice_party, NULL)) AS party_id`
)

// completedPayments returns a FROM clause of payments, and their entity, currency and party_id as a select list. A
// payment takes those that it lacks from its invoice, which would otherwise stay open in its entity's books.
func completedPayments(invoices, payments, partyID string) (from, owner string) {
	return payments + filled(settledInvoice, "invoices", invoices, "party_id", partyID), filled(inherited, "party_id", partyID)
}
