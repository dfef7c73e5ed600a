package org.tallyhouse.inventory;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import org.tallyhouse.inventory.intake.file.DropFolder;
import org.tallyhouse.inventory.intake.file.FileArrivals;
import org.tallyhouse.inventory.intake.file.FileLoads;
import org.tallyhouse.inventory.intake.file.FileQueue;
import org.tallyhouse.inventory.intake.file.FileRegistry;
import org.tallyhouse.inventory.intake.file.StockFolders;
import org.tallyhouse.inventory.intake.file.StrayFiles;
import org.tallyhouse.inventory.intake.file.TableParts;
import org.tallyhouse.inventory.intake.file.TakenTables;
import org.tallyhouse.inventory.intake.file.Uploads;
import org.tallyhouse.inventory.intake.format.StockFormats;
import org.tallyhouse.inventory.intake.format.XmlFormat;
import org.tallyhouse.inventory.intake.message.Parcel;
import org.tallyhouse.inventory.intake.message.StockMessage;
import org.tallyhouse.inventory.intake.receive.Inbox;
import org.tallyhouse.inventory.intake.snapshot.SnapshotFormat;
import org.tallyhouse.inventory.intake.table.TextFormat;
import org.tallyhouse.inventory.intake.workbook.WorkbookFormat;
import org.tallyhouse.platform.Starting;
import org.tallyhouse.platform.concurrent.Workers;
import org.tallyhouse.platform.db.Leases;
import org.tallyhouse.platform.settings.Settings;

/** The part of an {@link InventoryRig} that takes files, with threads in place of the broker. */
public final class FileRig {
  public final StockFormats formats;
  public final StrayFiles strays;
  public final FileRegistry registry;
  final Uploads uploads;

  private final InventoryRig rig;
  private final FileArrivals arrivals;
  private final TakenTables tables;
  private final DropFolder dropFolder;

  FileRig(
      InventoryRig rig,
      Workers workers,
      Leases leases,
      FileRegistry registry,
      Inbox inbox,
      Settings settings) {
    this.rig = rig;
    this.registry = registry;
    StockFolders folders = rig.folders;
    formats =
        new StockFormats(
            List.of(
                new XmlFormat(),
                new TextFormat(),
                new WorkbookFormat(rig.budget, rig.home),
                new SnapshotFormat()));
    var loads =
        new FileLoads(
            rig.database,
            workers,
            leases,
            folders,
            formats,
            registry,
            queue(workers, inbox),
            settings,
            rig.budget,
            rig.crashes);
    arrivals =
        new FileArrivals(
            workers,
            folders,
            formats,
            registry,
            new TableParts(folders, formats, registry),
            loads,
            rig.crashes);
    uploads = new Uploads(folders, formats, rig.feeds, arrivals, rig.loads, rig.stamps, rig.budget);
    tables = new TakenTables(folders, arrivals, registry, workers, rig.clock, settings);
    dropFolder =
        new DropFolder(
            folders, formats, rig.feeds, arrivals, tables, workers, rig.stamps, settings);
    strays = new StrayFiles(folders, rig.feeds, workers);
  }

  void start() {
    arrivals.start(new Starting());
    tables.start(new Starting());
    dropFolder.start(new Starting());
    strays.start(new Starting());
  }

  private FileQueue queue(Workers workers, Inbox inbox) {
    Executor consumers = workers.pool("consumers", 2);
    return loadId ->
        new FileQueue.Sender() {
          @Override
          public void send(List<byte[]> parcel) {
            List<StockMessage> delivered = new ArrayList<>();
            for (byte[] packed : parcel) {
              StockMessage message = Parcel.unpack(packed).getFirst();
              for (int i = rig.deliveries.applyAsInt(message); i > 0; i--) {
                delivered.add(message);
              }
            }
            // In two halves, which may overtake each other.
            int half = delivered.size() / 2;
            for (List<StockMessage> some :
                List.of(delivered.subList(0, half), delivered.subList(half, delivered.size()))) {
              consumers.execute(() -> inbox.receiveFromFile(loadId, some));
            }
          }

          @Override
          public void close() {}
        };
  }
}
