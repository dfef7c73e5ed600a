"""Imports articles with zeep, reads what became of them, and exports them again.

Usage: import_articles.py SERVER_URL EXTERNAL_SYSTEM_GUID
The credentials are in TALLYHOUSE_USER and TALLYHOUSE_PASSWORD.
"""

import os
import sys
import time
from decimal import Decimal

from zeep import Client
from zeep.exceptions import Fault
from zeep.wsse.username import UsernameToken

server, system_guid = sys.argv[1:]
token = UsernameToken(os.environ["TALLYHOUSE_USER"], os.environ["TALLYHOUSE_PASSWORD"])
service = Client(f"{server}/services/StagingTablesService?wsdl", wsse=token).service

articles = [
    {"ArticleNo": "PY-1", "Name": "Desk lamp", "Price": Decimal("24.50"), "IsActive": True},
    {"ArticleNo": "PY-2", "Name": "Café table"},
    {"ArticleNo": "PY-3"},
]

transaction = service.BeginStagingTransaction(ExternalSystemGuid=system_guid)
receipt = service.SetArticleData(transaction, Rows={"Article": articles}, BatchId="articles-1")
print(f"saved {receipt.SavedCount}, rejected {receipt.RejectedCount}")
for row in receipt.RejectedRows.RejectedRow if receipt.RejectedCount else []:
    print(f"row {row.RowNumber} ({row.Key}): {' '.join(row.Errors.Error)}")

service.CommitStagingTransaction(transaction)
status = service.GetStagingTransactionStatus(transaction)
while status.ProcessingStatus in ("Committed", "Processing"):
    time.sleep(0.5)
    status = service.GetStagingTransactionStatus(transaction)
print(status.ProcessingStatus)

skip, more = 0, True
while more:
    page = service.GetArticleDataProcessingResult(transaction, Skip=skip)
    for row in page.Rows.RowResult:
        print(row.Key, row.Outcome)
    skip, more = page.NextSkip, page.HasMore

cursor, more = None, True
while more:
    page = service.GetArticleData(system_guid, ChangedSince=status.BegunAt, Cursor=cursor)
    # zeep reads an empty list as None.
    for article in page.Rows.Article if page.Rows else []:
        print(f"exported {article.ArticleNo}: {article.Name}")
    cursor, more = page.Cursor, page.HasMore

try:
    service.AbortStagingTransaction(transaction)
except Fault as fault:
    print("fault", fault.detail.findtext(".//{urn:tallyhouse:staging:1}Code"))
