package org.tallyhouse.inventory.web;

import jakarta.ws.rs.QueryParam;
import java.lang.reflect.Field;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.intake.table.Headings;
import org.tallyhouse.platform.rest.Requests;

/**
 * The attributes that an upload can name. Each is declared, so that OpenAPI shows it and a
 * misspelled one is refused.
 */
public class UploadAttributes {
  @QueryParam("ShipNode")
  @Nullable String shipNode;

  @QueryParam("ApplyDifferences")
  @Nullable String applyDifferences;

  @QueryParam("CompleteInventoryFlag")
  @Nullable String completeInventoryFlag;

  @QueryParam("CompleteItems")
  @Nullable String completeItems;

  @QueryParam("ValidateItems")
  @Nullable String validateItems;

  @QueryParam("InventoryOrganizationCodes")
  @Nullable String inventoryOrganizationCodes;

  @QueryParam("SupplyTypes")
  @Nullable String supplyTypes;

  @QueryParam("ReasonCode")
  @Nullable String reasonCode;

  @QueryParam("ReasonText")
  @Nullable String reasonText;

  @QueryParam("SnapshotTime")
  @Nullable String snapshotTime;

  @QueryParam("PublishedTime")
  @Nullable String publishedTime;

  @QueryParam("YantraMessageGroupID")
  @Nullable String groupId;

  @QueryParam("AdjustmentType")
  @Nullable String adjustmentType;

  @QueryParam("DecimalMark")
  @Nullable String decimalMark;

  @QueryParam("DateOrder")
  @Nullable String dateOrder;

  @QueryParam("InventoryOrganizationCode")
  @Nullable String inventoryOrganizationCode;

  @QueryParam("SupplyType")
  @Nullable String supplyType;

  @QueryParam("UnitOfMeasure")
  @Nullable String unitOfMeasure;

  @QueryParam("ProductClass")
  @Nullable String productClass;

  @QueryParam("LotNumber")
  @Nullable String lotNumber;

  @QueryParam("ETA")
  @Nullable String eta;

  @QueryParam("SupplyReference")
  @Nullable String supplyReference;

  @QueryParam("SupplyReferenceType")
  @Nullable String supplyReferenceType;

  @QueryParam("SupplyLineReference")
  @Nullable String supplyLineReference;

  @QueryParam("ShipByDate")
  @Nullable String shipByDate;

  @QueryParam("Segment")
  @Nullable String segment;

  @QueryParam("SegmentType")
  @Nullable String segmentType;

  @QueryParam("BatchNo")
  @Nullable String batchNo;

  @QueryParam("LotAttribute1")
  @Nullable String lotAttribute1;

  @QueryParam("LotAttribute2")
  @Nullable String lotAttribute2;

  @QueryParam("LotAttribute3")
  @Nullable String lotAttribute3;

  @QueryParam("LotKeyReference")
  @Nullable String lotKeyReference;

  @QueryParam("ManufacturingDate")
  @Nullable String manufacturingDate;

  @QueryParam("RevisionNo")
  @Nullable String revisionNo;

  @QueryParam("Quantity")
  @Nullable String quantity;

  @QueryParam("AvailabilityType")
  @Nullable String availabilityType;

  @QueryParam("TagNumber")
  @Nullable String tagNumber;

  /** Those that are given and not blank, by name. */
  Map<String, String> given() {
    Map<String, String> given = new TreeMap<>();
    for (Field field : UploadAttributes.class.getDeclaredFields()) {
      QueryParam parameter = field.getAnnotation(QueryParam.class);
      String value = parameter == null ? null : Requests.filter(valueOf(field));
      if (parameter != null && value != null) {
        given.put(
            parameter.value(),
            Headings.DATES.contains(parameter.value()) ? Requests.withPlus(value) : value);
      }
    }
    return given;
  }

  private @Nullable String valueOf(Field field) {
    try {
      return (String) field.get(this);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }
}
