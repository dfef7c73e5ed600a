package org.tallyhouse.inventory.intake.file;

import java.util.regex.Pattern;

/**
 * The names under which transfer tools write a file before they rename it. Taking such a file away,
 * even a whole one, makes the tool's rename fail, and the tool then sends the count a second time.
 */
final class TemporaryNames {
  private static final Pattern TEMPORARY =
      Pattern.compile(
          String.join(
              "|",
              // Hidden files, as rsync writes them, and the lock files of office programs.
              "^(\\.|~\\$)",
              // Endings that many tools use; .partial is rclone's and .filepart is WinSCP's.
              "\\.(tmp|temp|part|partial|filepart|inprogress)$",
              // Chrome, Resilio Sync, Spring Integration, Google Cloud Storage and Hadoop.
              "\\.(crdownload|!sync|writing|gstmp|_copying_)$",
              // The progress notes that aria2, lftp and Aspera keep beside a file.
              "\\.(aria2|lftp-pget-status|aspera-ckpt|aspx)$",
              // The AWS CLI adds eight random hex digits. Eight plain digits are a sender's date.
              "\\.(xml|gz|csv|tsv|txt|xlsx)\\.(?!\\d{8})\\p{XDigit}{8}$"),
          Pattern.CASE_INSENSITIVE);

  private TemporaryNames() {}

  static boolean matches(String fileName) {
    return TEMPORARY.matcher(fileName).find();
  }
}
