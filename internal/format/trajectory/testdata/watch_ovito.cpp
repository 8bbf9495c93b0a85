// Loaded into OVITO, whose free program takes no scripts. It keeps going to the last frame, and prints
// a line of what the window shows: the frame's number, and the columns of the data inspector.
#include <QtCore/QAbstractItemModel>
#include <QtCore/QTimer>
#include <QtGui/QAction>
#include <QtWidgets/QApplication>
#include <QtWidgets/QTabBar>
#include <QtWidgets/QTableView>
#include <cstdio>

static void openInspector(QTabBar *tabs) {
  for (int i = 0; i < tabs->count(); i++) {
    if (tabs->tabText(i) == "Particles" && !tabs->property("opened").toBool()) {
      tabs->setProperty("opened", true);
      tabs->setCurrentIndex(i);
      emit tabs->tabBarClicked(i);
    }
  }
}

static QString columnsOf(QAbstractItemModel *table) {
  QString text;
  for (int column = 0; column < table->columnCount(); column++) {
    text += table->headerData(column, Qt::Horizontal).toString() + ":";
    for (int row = 0; row < table->rowCount(); row++) text += " " + table->index(row, column).data().toString();
    text += "|";
  }
  return text;
}

static void look() {
  QString seen = "|";
  for (QWidget *window : QApplication::topLevelWidgets()) {
    if (auto *end = window->findChild<QAction *>("AnimationGotoEnd")) end->trigger();
    for (auto *tabs : window->findChildren<QTabBar *>()) openInspector(tabs);
  }
  for (QWidget *widget : QApplication::allWidgets()) {
    QString text = widget->property("text").toString();
    if (text.startsWith("Showing frame") || widget->inherits("Ovito::StatusWidget")) seen += text + "|";
    auto *view = qobject_cast<QTableView *>(widget);
    if (view && view->isVisible() && view->model()) seen += columnsOf(view->model());
  }
  puts(qPrintable(seen.simplified()));
  fflush(stdout);
}

static void start() {
  auto *timer = new QTimer(qApp);
  QObject::connect(timer, &QTimer::timeout, look);
  QMetaObject::invokeMethod(timer, [timer] { timer->start(100); }, Qt::QueuedConnection);
}

Q_COREAPP_STARTUP_FUNCTION(start)
