/** Stock files: the drop folder and uploads, and the translator that turns a file into messages. */
package org.tallyhouse.inventory.intake.file;
