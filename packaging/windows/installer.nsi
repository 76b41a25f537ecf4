; The Windows installer and uninstaller. packaging/for_windows.py compiles it from the project's folder,
; and defines VERSION, INSTALLER and KILOBYTES.

!define TITLE "Opposition Tracker"
!define PROGRAM "opposition-tracker.exe"
!define CONSOLE "opposition-tracker-console.exe"
!define FILE_LIST "installed-files.txt"
!define FILE_TYPE "OppositionTracker.Campaign"
!define CLASSES "Software\Classes"
!define APP_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\OppositionTracker"
; Exit codes. NSIS's own are 1 for a cancelled install and 2 for a failed one.
!define STILL_RUNNING 3
!define OLD_WINDOWS 4

Unicode true
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma
AllowSkipFiles off
Name "${TITLE}"
Caption "$(WelcomeTitle)"
UninstallCaption "$(UninstallTitle)"
BrandingText "${TITLE} ${VERSION}"
OutFile "dist\${INSTALLER}"
; Apart from the data folder, which is $LOCALAPPDATA\opposition-tracker.
InstallDir "$LOCALAPPDATA\Programs\${TITLE}"
InstallDirRegKey HKCU "${APP_KEY}" InstallLocation

VIProductVersion "${VERSION}.0"
VIAddVersionKey /LANG=0 ProductName "${TITLE}"
VIAddVersionKey /LANG=0 FileDescription "${TITLE}"
VIAddVersionKey /LANG=0 FileVersion "${VERSION}"
VIAddVersionKey /LANG=0 LegalCopyright ""

!include MUI2.nsh
!include FileFunc.nsh
!include TextFunc.nsh
!include WinVer.nsh
!include x64.nsh

!define MUI_ICON "build\icons\app.ico"
!define MUI_UNICON "build\icons\app.ico"
!define MUI_WELCOMEFINISHPAGE_BITMAP "build\icons\installer.bmp"
!define MUI_WELCOMEPAGE_TITLE "$(WelcomeTitle)"
!define MUI_WELCOMEPAGE_TEXT "$(Welcome)"
!define MUI_FINISHPAGE_TITLE "$(FinishTitle)"
!define MUI_FINISHPAGE_TEXT "$(Finish)"
!define MUI_FINISHPAGE_RUN "$INSTDIR\${PROGRAM}"
!define MUI_FINISHPAGE_RUN_TEXT "$(Open)"
!define MUI_FINISHPAGE_NOREBOOTSUPPORT
!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(Uninstall)"
!define MUI_UNCONFIRMPAGE_TEXT_LOCATION "$(Folder)"
!insertmacro MUI_PAGE_WELCOME
!define MUI_PAGE_HEADER_TEXT "$(WelcomeTitle)"
!define MUI_PAGE_HEADER_SUBTEXT "$(Wait)"
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!define MUI_PAGE_HEADER_TEXT "$(UninstallTitle)"
!define MUI_PAGE_HEADER_SUBTEXT "$(Wait)"
!insertmacro MUI_UNPAGE_INSTFILES
!include "packaging\windows\texts.nsh"

; NSIS wants the uninstaller's functions apart, under names that start with "un.".
!macro SharedFunctions un
  ; Windows lets nobody write to a program that is running.
  Function ${un}RequireClosed
    Pop $0
    ${DoWhile} ${FileExists} "$INSTDIR\$0"
      ClearErrors
      FileOpen $1 "$INSTDIR\$0" a
      ${IfNot} ${Errors}
        FileClose $1
        Return
      ${EndIf}
      ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(Running)" /SD IDCANCEL IDCANCEL`
        SetErrorLevel ${STILL_RUNNING}
        Quit
      ${EndIf}
    ${Loop}
  FunctionEnd

  ; Only what the installed version listed, and folders only once empty: a GM may have saved a campaign among them.
  Function ${un}RemoveProgram
    Push "${PROGRAM}"
    Call ${un}RequireClosed
    Push "${CONSOLE}"
    Call ${un}RequireClosed
    ${IfNot} ${FileExists} "$INSTDIR\${FILE_LIST}"
      Return
    ${EndIf}
    FileOpen $0 "$INSTDIR\${FILE_LIST}" r
    ${Do}
      ClearErrors
      FileReadUTF16LE $0 $1
      ${IfThen} ${Errors} ${|} ${Break} ${|}
      ${TrimNewLines} $1 $1
      StrCpy $2 $1 1 -1
      ${If} $2 == "\"
        RMDir "$INSTDIR\$1"
      ${ElseIf} $1 != ""
        Delete "$INSTDIR\$1"
      ${EndIf}
    ${Loop}
    FileClose $0
    Delete "$INSTDIR\${FILE_LIST}"
  FunctionEnd
!macroend
!insertmacro SharedFunctions ""
!insertmacro SharedFunctions "un."

Function .onInit
  ${IfNot} ${AtLeastWin10}
  ${OrIfNot} ${RunningX64}
    MessageBox MB_OK|MB_ICONSTOP "$(OldWindows)" /SD IDOK
    SetErrorLevel ${OLD_WINDOWS}
    Quit
  ${EndIf}
FunctionEnd

Section
  Call RemoveProgram
  SetOutPath "$INSTDIR"
  ; The list comes first, so that the next try can clear an install that was cut short.
  File "build\${FILE_LIST}"
  File /r "dist\opposition-tracker\*"
  WriteUninstaller "$INSTDIR\uninstall.exe"

  ; The folder that the program starts in, from the Start menu and from the last page.
  SetOutPath "$DOCUMENTS"
  CreateShortcut "$SMPROGRAMS\${TITLE}.lnk" "$INSTDIR\${PROGRAM}" "" "" "" SW_SHOWNORMAL "" "$(Purpose)"

  WriteRegStr HKCU "${CLASSES}\.opposition" "" "${FILE_TYPE}"
  WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}" "" "$(Campaign)"
  WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}\DefaultIcon" "" "$INSTDIR\${PROGRAM},0"
  WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}\shell\open\command" "" '"$INSTDIR\${PROGRAM}" "%1"'
  ${RefreshShellIcons}

  WriteRegStr HKCU "${APP_KEY}" DisplayName "${TITLE}"
  WriteRegStr HKCU "${APP_KEY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${APP_KEY}" DisplayIcon "$INSTDIR\${PROGRAM},0"
  WriteRegStr HKCU "${APP_KEY}" Publisher "${TITLE}"
  WriteRegStr HKCU "${APP_KEY}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${APP_KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegStr HKCU "${APP_KEY}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
  WriteRegDWORD HKCU "${APP_KEY}" EstimatedSize ${KILOBYTES}
  WriteRegDWORD HKCU "${APP_KEY}" NoModify 1
  WriteRegDWORD HKCU "${APP_KEY}" NoRepair 1
SectionEnd

Section Uninstall
  Call un.RemoveProgram
  Delete "$SMPROGRAMS\${TITLE}.lnk"
  ReadRegStr $0 HKCU "${CLASSES}\.opposition" ""
  ${If} $0 == "${FILE_TYPE}"
    DeleteRegKey HKCU "${CLASSES}\.opposition"
  ${EndIf}
  DeleteRegKey HKCU "${CLASSES}\${FILE_TYPE}"
  DeleteRegKey HKCU "${APP_KEY}"
  ${RefreshShellIcons}
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
SectionEnd
