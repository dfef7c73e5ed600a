package org.tallyhouse.inventory.purge;

import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.agents.PurgeAgent;
import org.tallyhouse.api.AgentContext;
import org.tallyhouse.api.Criteria;
import org.tallyhouse.inventory.intake.file.StockFolders;
import org.tallyhouse.platform.Service;

/** Deletes old files from done/. Those in error/ wait for a person. */
@Service
public class DoneFilePurge extends PurgeAgent<Path> {
  private final StockFolders folders;

  @Inject
  public DoneFilePurge(StockFolders folders) {
    super("INVENTORY_FILE_PURGE", 14);
    this.folders = folders;
  }

  @Override
  public List<Path> getJobs(AgentContext context, Criteria criteria, @Nullable Path lastJob)
      throws IOException {
    return folders.doneBefore(cutoff(context), criteria.numRecordsToBuffer());
  }

  @Override
  public void executeJob(AgentContext context, Path file) throws IOException {
    Files.deleteIfExists(file);
  }

  @Override
  public String getJobKey(Path file) {
    return file.getFileName().toString();
  }
}
