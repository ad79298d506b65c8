# The hybrid financial ontology that Bourse ships. docs/ontology.md gives the format, which extensions share.
# Data directories hold a table for each dataset: add to this file, and never rename or retype what it has.

systems:
  AX: Microsoft Dynamics AX
  DW: The warehouse, which is the union of all other systems
  FEC: Fichier des écritures comptables, the French audit file
  SAGE: Sage 50, 100 and X3
  SAP: SAP FI and SD
  SI: Sage, under its short name

ledgers:
  AP: Accounts payable
  AR: Accounts receivable
  GL: General ledger
  MD: Market data
  SALES: Sales

datasets:
  - name: AR-INV
    label: Customer invoices and credit notes
    fibo: FND/ProductsAndServices/PaymentsAndSchedules/PaymentObligation
    synonyms:
      en: [invoices, sales invoices, customer invoices, receivables, billing]
      fr: [factures, factures clients, factures de vente, créances]
    fields: {SAGE: [F_DOCENTETE, SINVOICE], SAP: [BSID, BSAD, VBRK], AX: [CustInvoiceJour, CustTrans]}
    identity: [INVOICE_ID]
    columns:
      - name: INVOICE_ID
        type: id
        label: Invoice number
        fibo: FBC/ProductsAndServices/ClientsAndAccounts/TransactionIdentifier
        synonyms:
          en: [invoice, invoice number, invoice no, inv no, invoice ref, document number, doc no, bill no]
          fr: [facture, numéro de facture, num facture, no facture, pièce, numéro de pièce]
        fields: {SAGE: [DO_Piece, NUM_0, INV_REF, INVOICE_NUMBER], SAP: [BELNR, VBELN], AX: [InvoiceId, Invoice]}
      - &cust_id
        name: CUST_ID
        type: id
        label: Customer's code
        fibo: FND/ProductsAndServices/ProductsAndServices/CustomerIdentifier
        synonyms:
          en: [customer id, customer number, customer no, customer code, customer account, cust no, client id, debtor]
          fr: [tiers, code tiers, code client, numéro client, compte client]
        fields: {SAGE: [DO_Tiers, CT_Num, BPCNUM_0, BPR_0, ACCOUNT_REF], SAP: [KUNNR, KUNRG], AX: [InvoiceAccount, CustAccount, AccountNum]}
      - &cust_name
        name: CUST_NAME
        type: text
        label: Customer's name
        fibo: FND/ProductsAndServices/ProductsAndServices/Customer
        synonyms:
          en: [customer name, customer, client name, company name, name]
          fr: [nom, nom client, raison sociale, intitulé, client]
        fields: {SAGE: [CT_Intitule, BPCNAM_0, BPRNAM_0], SAP: [NAME1], AX: [InvoicingName, CustName]}
      - &inv_date
        name: INV_DATE
        type: date
        label: Date of the invoice
        fibo: FBC/ProductsAndServices/ClientsAndAccounts/TransactionDate
        synonyms:
          en: [invoice date, document date, doc date, issue date, issued, billing date, date]
          fr: [date facture, date pièce, date d'émission, date de facturation]
        fields: {SAGE: [DO_Date, ACCDAT_0, INVOICE_DATE], SAP: [BLDAT, FKDAT], AX: [InvoiceDate, DocumentDate]}
      - &due_date
        name: DUE_DATE
        type: date
        label: Date by which it must be paid
        fibo: FBC/ProductsAndServices/ClientsAndAccounts/PaymentDueDate
        synonyms:
          en: [due date, due, payment due, pay by, document due date, maturity date, net due date]
          fr: [échéance, date d'échéance, date limite de paiement]
        fields: {SAGE: [DR_Date, EC_Echeance, DUDDAT_0], SAP: [NETDT, FAEDT], AX: [DueDate]}
      - &gross
        name: AMOUNT
        type: money
        label: Gross amount, tax included; negative for a credit note
        fibo: FND/Accounting/CurrencyAmount/MonetaryAmount
        synonyms:
          en: [amount, total, gross, gross amount, invoice amount, invoice total, total amount, amount incl tax, total incl tax, grand total, document total, amount in document currency]
          fr: [montant, montant TTC, total TTC, TTC, net à payer]
        fields: {SAGE: [DO_TotalTTC, AMTATI_0, GROSS_AMOUNT], SAP: [WRBTR], AX: [InvoiceAmount, AmountCur]}
      - &tax
        name: TAX_AMOUNT
        type: money
        label: Tax within the gross amount
        fibo: FND/Accounting/CurrencyAmount/MonetaryAmount
        synonyms:
          en: [tax, tax amount, VAT, VAT amount, sales tax]
          fr: [TVA, montant TVA, total TVA, taxe]
        fields: {SAGE: [AMTTAX_0, ITEMS_TAX], SAP: [WMWST, MWSBK], AX: [SumTax, TaxAmount]}
      - &currency
        name: CURRENCY
        type: currency
        label: ISO 4217 code of the amounts
        fibo: FND/Accounting/CurrencyAmount/Currency
        synonyms:
          en: [currency, currency code, ccy, curr]
          fr: [devise, code devise, monnaie]
        fields: {SAGE: [DO_Devise, CUR_0], SAP: [WAERS, WAERK], AX: [CurrencyCode]}
      - &entity
        name: ENTITY
        type: id
        label: Company whose books hold the row
        synonyms:
          en: [entity, company code, legal entity, company, organization, organisation, subsidiary]
          fr: [société, code société, entité, filiale]
        fields: {SAGE: [CPY_0], SAP: [BUKRS, RBUKRS], AX: [DataAreaId]}
      - &product_id
        name: PRODUCT_ID
        type: id
        label: Product's code
        fibo: FND/ProductsAndServices/ProductsAndServices/ProductIdentifier
        synonyms:
          en: [product id, product code, product number, item id, item code, item number, SKU]
          fr: [article, code article, référence article, code produit]
        fields: {SAGE: [AR_Ref, ITMREF_0, STOCK_CODE], SAP: [MATNR], AX: [ItemId]}
      - &description
        name: DESCRIPTION
        type: note
        label: Free text
        fibo: FBC/ProductsAndServices/ClientsAndAccounts/hasTransactionDescription
        synonyms:
          en: [description, memo, narrative, details, comment, text]
          fr: [libellé, désignation, commentaire, objet]
        fields: {SAGE: [DL_Design, DES_0], SAP: [SGTXT, BKTXT], AX: [Txt]}

  - name: AR-PAY
    label: Payments from customers
    fibo: FND/ProductsAndServices/PaymentsAndSchedules/Payment
    synonyms:
      en: [receipts, payments, customer payments, cash receipts, collections]
      fr: [règlements, règlements clients, encaissements]
    fields: {SAGE: [F_CREGLEMENT, PAYMENTH], AX: [CustSettlement]}
    identity: [PAYMENT_ID]
    columns:
      - &payment_id
        name: PAYMENT_ID
        type: id
        label: Payment's number
        fibo: FBC/ProductsAndServices/ClientsAndAccounts/TransactionIdentifier
        synonyms:
          en: [payment id, payment number, payment no, payment ref, receipt no, receipt number, check number]
          fr: [règlement, numéro de règlement, référence paiement]
        fields: {SAGE: [RG_No, RG_Piece], SAP: [AUGBL], AX: [PaymId, PaymReference]}
      - &paid_invoice
        name: INVOICE_ID
        type: id
        label: Invoice that it pays; NULL if unapplied
        fibo: FBC/ProductsAndServices/ClientsAndAccounts/TransactionIdentifier
        synonyms:
          en: [invoice, invoice number, invoice no, invoice ref, applied to]
          fr: [facture, numéro de facture, pièce]
        fields: {SAGE: [DO_Piece, VCRNUM_0], SAP: [REBZG], AX: [InvoiceId, MarkedInvoice]}
      - *cust_id
      - &pay_date
        name: PAY_DATE
        type: date
        label: Date of the payment
        fibo: FBC/ProductsAndServices/ClientsAndAccounts/TransactionDate
        synonyms:
          en: [payment date, paid on, date paid, receipt date, check date, value date, date]
          fr: [date de règlement, date de paiement, date de valeur]
        fields: {SAGE: [RG_Date], SAP: [AUGDT, VALUT], AX: [TransDate]}
      - &paid
        name: AMOUNT
        type: money
        label: Amount paid
        fibo: FND/ProductsAndServices/PaymentsAndSchedules/hasPaymentAmount
        synonyms:
          en: [amount, amount paid, paid, payment amount, amount received, applied amount]
          fr: [montant, montant réglé, montant payé]
        fields: {SAGE: [RG_Montant, AMTCUR_0], SAP: [WRBTR, NEBTR], AX: [SettleAmountCur, AmountCur]}
      - *currency
      - *entity

  - name: AR-CUST
    label: Customers
    fibo: FND/ProductsAndServices/ProductsAndServices/Customer
    synonyms:
      en: [customers, clients, debtors]
      fr: [clients, tiers]
    fields: {SAGE: [F_COMPTET, BPCUSTOMER, SALES_LEDGER], SAP: [KNA1], AX: [CustTable]}
    identity: [CUST_ID]
    columns:
      - *cust_id
      - *cust_name
      - &contact
        name: CONTACT
        type: text
        label: Person to contact
        synonyms:
          en: [contact, contact name, contact person]
          fr: [interlocuteur, nom du contact]
        fields: {SAGE: [CT_Contact], AX: [ContactPersonId]}
      - &address
        name: ADDRESS
        type: text
        label: Street address
        synonyms:
          en: [address, street, address line]
          fr: [adresse, rue]
        fields: {SAGE: [CT_Adresse, ADDRESS_1], SAP: [STRAS], AX: [Street]}
      - &city
        name: CITY
        type: text
        label: City
        synonyms:
          en: [city, town]
          fr: [ville, commune]
        fields: {SAGE: [CT_Ville, CTY_0], SAP: [ORT01]}
      - &region
        name: REGION
        type: text
        label: Region, state or province
        synonyms:
          en: [region, state, province, county]
          fr: [région]
        fields: {SAGE: [CT_CodeRegion], SAP: [REGIO]}
      - &postal_code
        name: POSTAL_CODE
        type: id
        label: Postal code
        synonyms:
          en: [postal code, postcode, zip, zip code]
          fr: [code postal, CP]
        fields: {SAGE: [CT_CodePostal, POSCOD_0], SAP: [PSTLZ], AX: [ZipCode]}
      - &country
        name: COUNTRY
        type: text
        label: Country
        synonyms:
          en: [country, country code]
          fr: [pays]
        fields: {SAGE: [CT_Pays, CRY_0], SAP: [LAND1], AX: [CountryRegionId]}
      - &phone
        name: PHONE
        type: id
        label: Telephone number
        synonyms:
          en: [phone, telephone, tel, phone number]
          fr: [téléphone]
        fields: {SAGE: [CT_Telephone], SAP: [TELF1]}
      - &email
        name: EMAIL
        type: text
        label: E-mail address
        synonyms:
          en: [email, e-mail, email address]
          fr: [courriel, mail]
        fields: {SAGE: [CT_EMail], SAP: [SMTP_ADDR]}
      - &tax_id
        name: TAX_ID
        type: id
        label: VAT or other tax number
        synonyms:
          en: [tax id, VAT number, VAT registration number, tax number]
          fr: [numéro de TVA, TVA intracommunautaire]
        fields: {SAGE: [CT_Identifiant, VAT_REG_NUMBER], SAP: [STCEG], AX: [VATNum]}
      - name: CREDIT_LIMIT
        type: money
        label: Most that the customer may owe
        fibo: FND/Accounting/CurrencyAmount/MonetaryAmount
        synonyms:
          en: [credit limit]
          fr: [encours autorisé, plafond de crédit]
        fields: {SAGE: [CT_Encours], SAP: [KLIMK], AX: [CreditMax]}
      - *currency
      - *entity

  - name: AP-INV
    label: Supplier invoices and credit notes
    fibo: FND/ProductsAndServices/PaymentsAndSchedules/PaymentObligation
    synonyms:
      en: [bills, purchase invoices, vendor invoices, supplier invoices, payables]
      fr: [factures fournisseurs, factures d'achat, achats, dettes fournisseurs]
    fields: {SAGE: [PINVOICE], SAP: [BSIK, BSAK, RBKP], AX: [VendInvoiceJour, VendTrans]}
    identity: [INVOICE_ID]
    columns:
      - name: INVOICE_ID
        type: id
        label: Invoice number
        fibo: FBC/ProductsAndServices/ClientsAndAccounts/TransactionIdentifier
        synonyms:
          en: [invoice, invoice number, invoice no, inv no, invoice ref, document number, doc no, bill no, bill number]
          fr: [facture, numéro de facture, num facture, no facture, pièce, numéro de pièce]
        fields: {SAGE: [DO_Piece, NUM_0, INV_REF], SAP: [BELNR], AX: [InvoiceId, Invoice]}
      - &vendor_id
        name: VENDOR_ID
        type: id
        label: Supplier's code
        fibo: FND/ProductsAndServices/ProductsAndServices/Supplier
        synonyms:
          en: [vendor id, vendor number, vendor no, vendor code, vendor account, supplier id, supplier number, supplier code, creditor]
          fr: [code fournisseur, numéro fournisseur, compte fournisseur, tiers]
        fields: {SAGE: [DO_Tiers, CT_Num, BPSNUM_0], SAP: [LIFNR], AX: [VendAccount, InvoiceAccount, AccountNum]}
      - &vendor_name
        name: VENDOR_NAME
        type: text
        label: Supplier's name
        fibo: FND/ProductsAndServices/ProductsAndServices/Supplier
        synonyms:
          en: [vendor name, vendor, supplier name, supplier, company name, name]
          fr: [fournisseur, nom fournisseur, raison sociale, nom]
        fields: {SAGE: [CT_Intitule, BPSNAM_0], SAP: [NAME1], AX: [VendName]}
      - *inv_date
      - *due_date
      - *gross
      - *tax
      - *currency
      - *entity
      - *product_id
      - *description

  - name: AP-PAY
    label: Payments to suppliers
    fibo: FND/ProductsAndServices/PaymentsAndSchedules/Payment
    synonyms:
      en: [vendor payments, supplier payments, disbursements]
      fr: [règlements fournisseurs, décaissements]
    fields: {SAP: [REGUH, PAYR], AX: [VendSettlement]}
    identity: [PAYMENT_ID]
    columns:
      - *payment_id
      - *paid_invoice
      - *vendor_id
      - *pay_date
      - *paid
      - *currency
      - *entity

  - name: AP-VENDOR
    label: Suppliers
    fibo: FND/ProductsAndServices/ProductsAndServices/Supplier
    synonyms:
      en: [vendors, suppliers, creditors]
      fr: [fournisseurs]
    fields: {SAGE: [BPSUPPLIER, PURCHASE_LEDGER], SAP: [LFA1], AX: [VendTable]}
    identity: [VENDOR_ID]
    columns:
      - *vendor_id
      - *vendor_name
      - *contact
      - *address
      - *city
      - *region
      - *postal_code
      - *country
      - *phone
      - *email
      - *tax_id
      - *currency
      - *entity

  - name: GL-LINE
    label: Lines of journal entries
    fibo: FND/TransactionsExt/REATransactions/LedgerEntry
    synonyms:
      en: [general ledger, ledger, journal, journal lines, postings, GL]
      fr: [grand livre, écritures, écritures comptables]
    fields: {SAGE: [F_ECRITUREC, GACCENTRYD], SAP: [BSEG, ACDOCA, BSIS], AX: [LedgerTrans, GeneralJournalAccountEntry], FEC: [FEC]}
    identity: [ENTITY, JOURNAL, ENTRY_ID, LINE_NO]
    columns:
      - *entity
      - name: JOURNAL
        type: id
        label: Journal's code
        fibo: FBC/ProductsAndServices/ClientsAndAccounts/TransactionCategory
        synonyms:
          en: [journal, journal code, document type]
          fr: [code journal]
        fields: {SAGE: [JO_Num, JOU_0], SAP: [BLART], AX: [JournalName], FEC: [JournalCode]}
      - name: JOURNAL_NAME
        type: text
        label: Journal's name
        synonyms:
          en: [journal name, journal description]
          fr: [libellé journal]
        fields: {SAGE: [JO_Intitule], FEC: [JournalLib]}
      - name: ENTRY_ID
        type: id
        label: Number that the lines of one entry share
        fibo: FBC/ProductsAndServices/ClientsAndAccounts/TransactionIdentifier
        synonyms:
          en: [entry, entry id, entry number, entry no, journal entry, journal number, voucher, transaction id]
          fr: [écriture, numéro d'écriture]
        fields: {SAGE: [EC_Piece, NUM_0], SAP: [BELNR], AX: [Voucher, JournalNumber], FEC: [EcritureNum]}
      - name: LINE_NO
        type: integer
        label: Line's number in its entry
        synonyms:
          en: [line, line number, line no]
          fr: [ligne, numéro de ligne]
        fields: {SAGE: [LIN_0], SAP: [BUZEI, DOCLN], AX: [LineNum]}
      - name: POST_DATE
        type: date
        label: Date on which it counts in the books
        fibo: FBC/ProductsAndServices/ClientsAndAccounts/PostingDate
        synonyms:
          en: [posting date, accounting date, entry date, GL date, date]
          fr: [date comptable, date d'écriture, date de comptabilisation]
        fields: {SAGE: [EC_Date, ACCDAT_0], SAP: [BUDAT], AX: [TransDate, AccountingDate], FEC: [EcritureDate]}
      - name: ACCOUNT
        type: id
        label: Account's code
        fibo: FBC/ProductsAndServices/ClientsAndAccounts/AccountIdentifier
        synonyms:
          en: [account, account number, account no, account code, GL account, main account, nominal code]
          fr: [compte, numéro de compte, compte général]
        fields: {SAGE: [CG_Num, ACC_0, NOMINAL_CODE], SAP: [HKONT, RACCT, SAKNR], AX: [MainAccountId, LedgerAccount, AccountNum, AccountDisplayValue], FEC: [CompteNum]}
      - name: ACCOUNT_NAME
        type: text
        label: Account's name
        fibo: FBC/ProductsAndServices/ClientsAndAccounts/LedgerAccount
        synonyms:
          en: [account name, account description, nominal name]
          fr: [libellé compte, intitulé du compte]
        fields: {SAGE: [CG_Intitule], SAP: [TXT50, TXT20], AX: [AccountName], FEC: [CompteLib]}
      - name: DEBIT
        type: money
        label: Amount debited
        fibo: FND/Accounting/CurrencyAmount/MonetaryAmount
        synonyms:
          en: [debit, debit amount, dr]
          fr: [débit, montant débit]
        fields: {AX: [AmountCurDebit], FEC: [Debit]}
      - name: CREDIT
        type: money
        label: Amount credited
        fibo: FND/Accounting/CurrencyAmount/MonetaryAmount
        synonyms:
          en: [credit, credit amount, cr]
          fr: [crédit, montant crédit]
        fields: {AX: [AmountCurCredit], FEC: [Credit]}
      - *currency
      - name: PARTY_ID
        type: id
        label: Code of the customer or supplier
        fibo: FBC/ProductsAndServices/ClientsAndAccounts/AccountIdentifier
        synonyms:
          en: [party, party id, counterparty, subledger account]
          fr: [compte auxiliaire, tiers, compte tiers]
        fields: {SAGE: [CT_Num, BPR_0], FEC: [CompAuxNum]}
      - name: PARTY_NAME
        type: text
        label: Name of the customer or supplier
        fibo: FBC/ProductsAndServices/ClientsAndAccounts/AccountHolder
        synonyms:
          en: [party name, counterparty name]
          fr: [libellé auxiliaire, nom du tiers]
        fields: {SAGE: [CT_Intitule], FEC: [CompAuxLib]}
      - name: DOCUMENT
        type: id
        label: Supporting document
        fibo: FBC/ProductsAndServices/ClientsAndAccounts/TransactionRecordIdentifier
        synonyms:
          en: [document, document ref, reference]
          fr: [pièce, référence pièce, justificatif]
        fields: {SAGE: [EC_RefPiece], SAP: [XBLNR], AX: [DocumentNum], FEC: [PieceRef]}
      - name: DOCUMENT_DATE
        type: date
        label: Date of the supporting document
        fibo: FBC/ProductsAndServices/ClientsAndAccounts/TransactionDate
        synonyms:
          en: [document date, doc date]
          fr: [date pièce]
        fields: {SAP: [BLDAT], AX: [DocumentDate], FEC: [PieceDate]}
      - name: DESCRIPTION
        type: note
        label: Free text
        fibo: FBC/ProductsAndServices/ClientsAndAccounts/hasTransactionDescription
        synonyms:
          en: [description, memo, narrative, details, text]
          fr: [libellé, libellé écriture]
        fields: {SAGE: [EC_Intitule, DES_0], SAP: [SGTXT], AX: [Txt], FEC: [EcritureLib]}
      - name: MATCH_CODE
        type: id
        label: Mark that lines which settle each other share
        synonyms:
          en: [match code, clearing document]
          fr: [lettrage, code lettrage]
        fields: {SAGE: [EC_Lettrage, MTC_0], SAP: [AUGBL], FEC: [EcritureLet]}
      - name: MATCH_DATE
        type: date
        label: Date on which they were matched
        synonyms:
          en: [match date, clearing date]
          fr: [date de lettrage]
        fields: {SAP: [AUGDT], FEC: [DateLet]}
      - name: VALID_DATE
        type: date
        label: Date on which the entry became final
        synonyms:
          en: [validation date]
          fr: [date de validation]
        fields: {FEC: [ValidDate]}
      - name: FOREIGN_AMOUNT
        type: money
        label: Amount in the transaction's own currency
        fibo: FND/Accounting/CurrencyAmount/MonetaryAmount
        synonyms:
          en: [foreign amount, original amount]
          fr: [montant devise, montant en devise]
        fields: {SAGE: [EC_Devise], AX: [TransactionCurrencyAmount], FEC: [MontantDevise]}
      - name: FOREIGN_CURRENCY
        type: currency
        label: Currency of FOREIGN_AMOUNT
        fibo: FND/Accounting/CurrencyAmount/Currency
        synonyms:
          en: [foreign currency, original currency]
          fr: [devise d'origine]
        fields: {AX: [TransactionCurrencyCode], FEC: [Idevise]}
      - name: COST_CENTER
        type: id
        label: Cost centre or department
        synonyms:
          en: [cost center, cost centre, department]
          fr: [centre de coût, section analytique]
        fields: {SAGE: [CA_Num], SAP: [KOSTL, RCNTR]}

  - name: GL-ACCOUNT
    label: Chart of accounts
    fibo: FBC/ProductsAndServices/ClientsAndAccounts/ChartOfAccounts
    synonyms:
      en: [accounts, chart of accounts, COA]
      fr: [plan comptable, plan de comptes, comptes]
    fields: {SAGE: [F_COMPTEG, GACCOUNT, NOMINAL_LEDGER], SAP: [SKA1, SKAT], AX: [MainAccount, LedgerTable]}
    identity: [ENTITY, ACCOUNT]
    columns:
      - *entity
      - name: ACCOUNT
        type: id
        label: Account's code, or a prefix of codes
        fibo: FBC/ProductsAndServices/ClientsAndAccounts/AccountIdentifier
        synonyms:
          en: [account, account number, account no, account code, code, GL account, nominal code]
          fr: [compte, numéro de compte]
        fields: {SAGE: [CG_Num, ACC_0], SAP: [SAKNR], AX: [MainAccountId, AccountNum], FEC: [CompteNum]}
      - name: NAME
        type: text
        label: Account's name
        fibo: FBC/ProductsAndServices/ClientsAndAccounts/LedgerAccount
        synonyms:
          en: [name, account name, account description, description]
          fr: [intitulé, libellé, libellé compte]
        fields: {SAGE: [CG_Intitule], SAP: [TXT50, TXT20], AX: [AccountName], FEC: [CompteLib]}
      - name: PARENT
        type: id
        label: Code of the account above it
        fibo: FBC/ProductsAndServices/ClientsAndAccounts/AccountIdentifier
        synonyms:
          en: [parent, parent account, parent code]
          fr: [compte parent, compte de regroupement]
        fields: {AX: [ParentMainAccount]}
      - name: CATEGORY
        type: text
        label: asset, liability, equity, revenue or expense
        fibo: FBC/ProductsAndServices/ClientsAndAccounts/LedgerAccountClassifier
        synonyms:
          en: [category, account type, type, class]
          fr: [nature, classe, type de compte]
        fields: {SAGE: [N_Nature], AX: [AccountPlType]}
      - name: LINE_ITEM
        type: text
        label: Line of the statements that it belongs to
        synonyms:
          en: [line item, statement line]
          fr: [poste, rubrique]
        fields: {AX: [AccountCategoryRef]}
      - name: CASH_FLOW
        type: text
        label: Its part in the statement of cash flows
        synonyms:
          en: [cash flow, cash flow class]
          fr: [flux de trésorerie]
      - name: OPERATOR
        type: id
        label: 'How it rolls into its parent: +, - or ~'
        synonyms:
          en: [operator, unary operator, sign]
          fr: [opérateur, signe]

  - name: SALES-ORDER
    label: Sales orders
    fibo: FND/ProductsAndServices/ProductsAndServices/Sale
    synonyms:
      en: [orders, sales orders]
      fr: [commandes, commandes clients]
    fields: {SAGE: [SORDER], SAP: [VBAK], AX: [SalesTable]}
    identity: [ORDER_ID]
    columns:
      - &order_id
        name: ORDER_ID
        type: id
        label: Order's number
        fibo: FBC/ProductsAndServices/ClientsAndAccounts/TransactionIdentifier
        synonyms:
          en: [order id, order, order number, order no]
          fr: [commande, numéro de commande]
        fields: {SAGE: [SOHNUM_0, ORDER_NUMBER], SAP: [VBELN], AX: [SalesId]}
      - *cust_id
      - name: EMPLOYEE_ID
        type: id
        label: Who sold it
        fibo: FND/ProductsAndServices/ProductsAndServices/Seller
        synonyms:
          en: [employee id, salesperson, sales rep]
          fr: [vendeur, représentant, commercial]
        fields: {SAGE: [CO_No, REP_0], SAP: [PERNR], AX: [WorkerSalesResponsible]}
      - name: ORDER_DATE
        type: date
        label: Date of the order
        fibo: FBC/ProductsAndServices/ClientsAndAccounts/TransactionDate
        synonyms:
          en: [order date, date]
          fr: [date de commande]
        fields: {SAGE: [ORDDAT_0], SAP: [AUDAT]}
      - name: REQUIRED_DATE
        type: date
        label: Date by which the customer wants it
        synonyms:
          en: [required date, requested date]
          fr: [date de livraison souhaitée]
        fields: {SAGE: [DO_DateLivr, DEMDLVDAT_0], SAP: [VDATU], AX: [ReceiptDateRequested]}
      - name: SHIP_DATE
        type: date
        label: Date on which it was sent
        synonyms:
          en: [ship date, shipped date, dispatch date]
          fr: [date d'expédition]
        fields: {SAGE: [SHIDAT_0], SAP: [WADAT_IST], AX: [ShippingDateConfirmed]}
      - name: CARRIER
        type: id
        label: Who carries it
        synonyms:
          en: [carrier, shipper, ship via]
          fr: [transporteur]
        fields: {SAGE: [BPTNUM_0], AX: [DlvMode]}
      - name: FREIGHT
        type: money
        label: Charge for carriage
        fibo: FND/Accounting/CurrencyAmount/MonetaryAmount
        synonyms:
          en: [freight, shipping cost, carriage]
          fr: [frais de port, port]
        fields: {SAGE: [DO_ValFrais]}
      - name: AMOUNT
        type: money
        label: Order's total
        fibo: FND/Accounting/CurrencyAmount/MonetaryAmount
        synonyms:
          en: [amount, total, order total]
          fr: [montant, montant total]
        fields: {SAGE: [ORDATI_0], SAP: [NETWR]}
      - name: SHIP_NAME
        type: text
        label: Who receives it
        synonyms:
          en: [ship name, ship to, consignee]
          fr: [destinataire]
        fields: {AX: [DeliveryName]}
      - name: SHIP_ADDRESS
        type: text
        label: Street of delivery
        synonyms:
          en: [ship address, shipping address, delivery address]
          fr: [adresse de livraison]
        fields: {AX: [DeliveryStreet]}
      - name: SHIP_CITY
        type: text
        label: City of delivery
        synonyms:
          en: [ship city, delivery city]
          fr: [ville de livraison]
        fields: {AX: [DeliveryCity]}
      - name: SHIP_REGION
        type: text
        label: Region of delivery
        synonyms:
          en: [ship region, ship state]
          fr: [région de livraison]
        fields: {AX: [DeliveryState]}
      - name: SHIP_POSTAL_CODE
        type: id
        label: Postal code of delivery
        synonyms:
          en: [ship postal code, ship zip]
          fr: [code postal de livraison]
        fields: {AX: [DeliveryZipCode]}
      - name: SHIP_COUNTRY
        type: text
        label: Country of delivery
        synonyms:
          en: [ship country, delivery country]
          fr: [pays de livraison]
        fields: {AX: [DeliveryCountryRegionId]}
      - *currency
      - *entity

  - name: SALES-LINE
    label: Lines of sales orders
    fibo: FND/ProductsAndServices/ProductsAndServices/Sale
    synonyms:
      en: [order lines, order details, order items, sales lines]
      fr: [lignes de commande, lignes de vente]
    fields: {SAGE: [F_DOCLIGNE, SORDERP], SAP: [VBAP], AX: [SalesLine]}
    identity: [ORDER_ID, LINE_NO]
    columns:
      - *order_id
      - name: LINE_NO
        type: integer
        label: Line's number in its order
        synonyms:
          en: [line, line number, line no]
          fr: [ligne, numéro de ligne]
        fields: {SAGE: [DL_Ligne, SOPLIN_0], SAP: [POSNR], AX: [LineNum]}
      - *product_id
      - name: QUANTITY
        type: quantity
        label: Units sold
        synonyms:
          en: [quantity, qty, units]
          fr: [quantité, qté]
        fields: {SAGE: [DL_Qte, QTY_0], SAP: [KWMENG], AX: [SalesQty]}
      - &unit_price
        name: UNIT_PRICE
        type: price
        label: Price of one unit
        fibo: FND/Accounting/CurrencyAmount/UnitPrice
        synonyms:
          en: [unit price, price, list price]
          fr: [prix unitaire, prix, prix de vente, PU]
        fields: {SAGE: [DL_PrixUnitaire, AR_PrixVen, GROPRI_0], SAP: [NETPR], AX: [SalesPrice]}
      - name: DISCOUNT
        type: rate
        label: 'Discount as a fraction: 0.15 is 15%'
        synonyms:
          en: [discount, discount rate]
          fr: [remise, taux de remise]
      - name: AMOUNT
        type: money
        label: Line's total after discount
        fibo: FND/Accounting/CurrencyAmount/MonetaryAmount
        synonyms:
          en: [amount, line amount, line total]
          fr: [montant, montant HT]
        fields: {SAGE: [DL_MontantHT], SAP: [NETWR], AX: [LineAmount]}
      - *currency
      - *entity

  - name: SALES-PRODUCT
    label: Products
    fibo: FND/ProductsAndServices/ProductsAndServices/Product
    synonyms:
      en: [products, items, materials, catalogue]
      fr: [articles, produits]
    fields: {SAGE: [F_ARTICLE, ITMMASTER], SAP: [MARA, MAKT], AX: [InventTable]}
    identity: [PRODUCT_ID]
    columns:
      - *product_id
      - name: PRODUCT_NAME
        type: text
        label: Product's name
        fibo: FND/ProductsAndServices/ProductsAndServices/Product
        synonyms:
          en: [product name, item name, name]
          fr: [désignation, nom du produit, libellé]
        fields: {SAGE: [AR_Design, ITMDES1_0], SAP: [MAKTX], AX: [ItemName]}
      - *vendor_id
      - name: CATEGORY
        type: text
        label: Product's category
        synonyms:
          en: [category, category id, product group]
          fr: [famille, catégorie]
        fields: {SAGE: [FA_CodeFamille, TCLCOD_0], SAP: [MATKL], AX: [ItemGroupId]}
      - name: UNIT
        type: text
        label: What one unit is
        synonyms:
          en: [unit, unit of measure, UOM, quantity per unit]
          fr: [unité, conditionnement]
        fields: {SAGE: [AR_UniteVen, STU_0], SAP: [MEINS], AX: [UnitId]}
      - *unit_price
      - name: STOCK
        type: quantity
        label: Units in stock
        synonyms:
          en: [stock, units in stock, on hand]
          fr: [quantité en stock]
        fields: {SAGE: [AS_QteSto, QTY_IN_STOCK], SAP: [LABST], AX: [AvailPhysical]}
      - *currency
      - *entity

  - name: MD-PRICE
    label: Daily prices of securities
    fibo: FBC/FinancialInstruments/InstrumentPricing/SecurityPrice
    synonyms:
      en: [prices, quotes, bars]
      fr: [cours, cotations]
    identity: [TICKER, PRICE_DATE]
    columns:
      - name: TICKER
        type: id
        label: Ticker symbol
        fibo: SEC/Securities/SecuritiesIdentification/TickerSymbol
        synonyms:
          en: [ticker, symbol, stock]
          fr: [symbole, mnémonique]
      - name: ISIN
        type: id
        label: International securities identification number
        fibo: SEC/Securities/SecuritiesIdentification/InternationalSecuritiesIdentificationNumber
        synonyms:
          en: [ISIN]
          fr: [code ISIN]
      - name: PRICE_DATE
        type: date
        label: Trading day
        fibo: FBC/FinancialInstruments/InstrumentPricing/TradingDay
        synonyms:
          en: [date, trade date, day]
          fr: [date de cotation, séance]
      - name: OPEN
        type: price
        label: First price
        fibo: FBC/FinancialInstruments/InstrumentPricing/OpeningPrice
        synonyms:
          en: [open, opening price]
          fr: [ouverture, premier]
      - name: HIGH
        type: price
        label: Highest price
        fibo: FBC/FinancialInstruments/InstrumentPricing/HighPrice
        synonyms:
          en: [high, highest]
          fr: [plus haut]
      - name: LOW
        type: price
        label: Lowest price
        fibo: FBC/FinancialInstruments/InstrumentPricing/LowPrice
        synonyms:
          en: [low, lowest]
          fr: [plus bas]
      - name: CLOSE
        type: price
        label: Last price
        fibo: FBC/FinancialInstruments/InstrumentPricing/ClosingPrice
        synonyms:
          en: [close, closing price, last, price]
          fr: [clôture, dernier, cours]
      - name: ADJ_CLOSE
        type: price
        label: Last price, adjusted for splits and dividends
        fibo: FBC/FinancialInstruments/InstrumentPricing/AdjustedClosingPrice
        synonyms:
          en: [adj close, adjusted close]
          fr: [clôture ajustée]
      - name: VOLUME
        type: quantity
        label: Units traded
        fibo: FBC/FinancialInstruments/InstrumentPricing/hasTradingVolume
        synonyms:
          en: [volume, vol]
          fr: [titres échangés]
      - *currency

  - name: MD-FX
    label: Exchange rates
    fibo: FND/Accounting/CurrencyAmount/ExchangeRate
    synonyms:
      en: [exchange rates, rates, fx]
      fr: [taux de change, cours de change]
    fields: {SAGE: [TABCHANGE], SAP: [TCURR], AX: [ExchangeRate]}
    identity: [RATE_DATE, FROM_CURRENCY, TO_CURRENCY]
    columns:
      - name: RATE_DATE
        type: date
        label: First day on which the rate is in force
        synonyms:
          en: [date, rate date, valid from, effective date]
          fr: [date du cours, date d'effet]
        fields: {SAGE: [CHGSTRDAT_0], AX: [ValidFrom]}
      - name: FROM_CURRENCY
        type: currency
        label: Currency of which one unit is priced
        fibo: FND/Accounting/CurrencyAmount/hasBaseCurrency
        synonyms:
          en: [from currency, base currency, base]
          fr: [devise source, devise de base]
        fields: {SAGE: [CUR_0], SAP: [FCURR], AX: [FromCurrencyCode]}
      - name: TO_CURRENCY
        type: currency
        label: Currency that it is priced in
        fibo: FND/Accounting/CurrencyAmount/hasDealtCurrency
        synonyms:
          en: [to currency, quote currency, quote]
          fr: [devise cible, devise de cotation]
        fields: {SAGE: [CURDEN_0], SAP: [TCURR], AX: [ToCurrencyCode]}
      - name: RATE
        type: rate
        label: Units of TO_CURRENCY for one of FROM_CURRENCY
        fibo: FND/Accounting/CurrencyAmount/hasRateValue
        synonyms:
          en: [rate, exchange rate, fx rate]
          fr: [taux, cours, taux de change]
        fields: {SAGE: [CHGRAT_0], SAP: [UKURS]}
