#!/usr/bin/python3
"""Writes the workbooks in this folder. Needs Debian's python3-openpyxl, python3-xlsxwriter and libreoffice-calc-nogui."""
import datetime
import os
import shutil
import subprocess
import tempfile

import openpyxl
import xlsxwriter

os.chdir(os.path.dirname(os.path.abspath(__file__)))

# Each workbook has these rows under a title. The club is merged over its two rows, and "double" is a formula.
HEADER = ["member", "score", "club", "share", "at", "double"]
ROWS = [
    ["007", datetime.timedelta(minutes=39, seconds=58.5), "Oslo", 0.715, datetime.date(2026, 3, 27), "=D3*2"],
    ["Zoë 😀", datetime.timedelta(hours=1, seconds=7), None, 0.07, datetime.date(2026, 3, 28), "=D4*2"],
    [76561198012345678, datetime.timedelta(hours=25), "R&D", 1, datetime.date(2026, 3, 29), "=D5*0"],
]
FORMATS = ["General", "[h]:mm:ss.0", "General", "0.0%", "dd/mm/yyyy", "General"]

book = openpyxl.Workbook()
sheet = book.active
for row in [["Spring cup"], HEADER, *ROWS]:
    sheet.append(row)
for row in sheet.iter_rows(min_row=3):
    for cell, code in zip(row, FORMATS):
        cell.number_format = code
sheet.merge_cells("A1:F1")
sheet.merge_cells("C3:C4")
book.create_sheet("Notes").sheet_state = "hidden"
book.save("openpyxl.xlsx")

with xlsxwriter.Workbook("xlsxwriter.xlsx") as book:
    sheet = book.add_worksheet()
    sheet.merge_range("A1:F1", "Spring cup")
    sheet.merge_range("C3:C4", "")
    sheet.write_row(1, 0, HEADER)
    for line, row in enumerate(ROWS, 2):
        for column, value in enumerate(row):
            sheet.write(line, column, value, book.add_format({"num_format": FORMATS[column]}))

with tempfile.TemporaryDirectory() as folder:
    for kind in "xlsx", "ods":
        subprocess.run(["soffice", f"-env:UserInstallation=file://{folder}/profile", "--headless", "--convert-to", kind,
                        "--outdir", folder, "openpyxl.xlsx"], check=True)
        shutil.move(f"{folder}/openpyxl.{kind}", f"libreoffice.{kind}")
