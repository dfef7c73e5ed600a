// Imports articles with node-soap, reads what became of them, and exports them again.
//
// Usage: node import-articles.js SERVER_URL EXTERNAL_SYSTEM_GUID
// The credentials are in TALLYHOUSE_USER and TALLYHOUSE_PASSWORD.

const { setTimeout: sleep } = require("node:timers/promises");
const soap = require("soap");

const articles = [
  { ArticleNo: "JS-1", Name: "Desk lamp", Price: "24.50", IsActive: true },
  { Name: "Café table", ArticleNo: "JS-2" },
  { ArticleNo: "JS-3" },
];

async function main(server, ExternalSystemGuid) {
  const client = await soap.createClientAsync(`${server}/services/StagingTablesService?wsdl`);
  client.setSecurity(new soap.WSSecurity(process.env.TALLYHOUSE_USER, process.env.TALLYHOUSE_PASSWORD));
  const call = async (operation, parameters) => {
    const [reply] = await client[`${operation}Async`](parameters);
    return reply.Result ?? reply;
  };

  const { TransactionGuid } = await call("BeginStagingTransaction", { ExternalSystemGuid });
  const receipt = await call("SetArticleData", {
    TransactionGuid,
    Rows: { Article: articles },
    BatchId: "articles-1",
  });
  console.log(`saved ${receipt.SavedCount}, rejected ${receipt.RejectedCount}`);
  // node-soap reads an empty list as null.
  for (const row of receipt.RejectedRows?.RejectedRow ?? []) {
    console.log(`row ${row.RowNumber} (${row.Key}): ${row.Errors.Error.join(" ")}`);
  }

  await call("CommitStagingTransaction", { TransactionGuid });
  let status;
  do {
    await sleep(500);
    status = await call("GetStagingTransactionStatus", { TransactionGuid });
  } while (["Committed", "Processing"].includes(status.ProcessingStatus));
  console.log(status.ProcessingStatus);

  let results = { NextSkip: 0 };
  do {
    results = await call("GetArticleDataProcessingResult", { TransactionGuid, Skip: results.NextSkip });
    for (const row of results.Rows?.RowResult ?? []) {
      console.log(row.Key, row.Outcome);
    }
  } while (results.HasMore);

  const ChangedSince = status.BegunAt.toISOString();
  let page = { Cursor: "" };
  do {
    page = await call("GetArticleData", { ExternalSystemGuid, ChangedSince, Cursor: page.Cursor });
    for (const article of page.Rows?.Article ?? []) {
      console.log(`exported ${article.ArticleNo}: ${article.Name}`);
    }
  } while (page.HasMore);

  try {
    await call("AbortStagingTransaction", { TransactionGuid });
  } catch (fault) {
    console.log("fault", fault.root.Envelope.Body.Fault.detail.StagingFault.Code);
  }
}

main(...process.argv.slice(2)).catch((error) => {
  // The whole error holds the request, and so the password.
  console.error(error.message);
  process.exitCode = 1;
});
